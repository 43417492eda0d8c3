-- What src/ir/merge/merge.c changes. It adds rows with the statements of store.sql.

-- name: merge_labels(root)
SELECT o.id, o.pre, o.post
FROM ops AS root
CROSS JOIN ops AS o ON o.pre BETWEEN root.pre AND root.post
WHERE root.id = :root;

-- name: merge_span(root)
SELECT post - pre
FROM ops
WHERE id = :root;

-- name: merge_stretch(root, post)
UPDATE ops
SET post = :post
WHERE id = :root;

-- name: merge_update_op(id, attrs, location, line, col)
UPDATE ops
SET _attrs = :attrs, _location = :location, _line = :line, _col = :col
WHERE id = :id;

-- name: merge_note_move(op)
INSERT OR IGNORE INTO temp._moved (op)
VALUES (:op);

-- name: merge_update_value(id, idx, type, name, location, line, col)
UPDATE "values"
SET idx = :idx, type = :type, _name = :name, _location = :location, _line = :line, _col = :col
WHERE id = :id;

-- name: merge_update_block(id, region, idx)
UPDATE blocks
SET region = :region, idx = :idx
WHERE id = :id;

-- name: merge_trim_uses(op, count)
DELETE FROM uses
WHERE op = :op AND idx >= :count;

-- name: merge_update_successor(op, idx, target)
UPDATE successors
SET block = :target
WHERE op = :op AND idx = :idx;

-- name: merge_trim_successors(op, count)
DELETE FROM successors
WHERE op = :op AND idx >= :count;

-- name: merge_add_lineage(rows)
INSERT OR IGNORE INTO lineage (op, step, origin)
SELECT c0, (SELECT step FROM _head), c1
FROM _rows(:rows);

-- name: merge_before_changing(places, uses, ops, blocks, arguments)
-- What the triggers would do for merge_change: see src/db/bulk.h.
UPDATE symbols
SET scope = place.c1
FROM _rows(:places) AS place
WHERE symbols.op = place.c0;

DELETE FROM symbols WHERE op IN (SELECT c0 FROM _rows(:ops));

INSERT OR IGNORE INTO _old_ops (step, existed, id, name, parent, block, pre, post, _attrs, _location,
                                _line, _col)
SELECT (SELECT step FROM _head), 1, id, name, parent, block, pre, post, _attrs, _location, _line, _col
FROM (SELECT c0 FROM _rows(:places) UNION SELECT c0 FROM _rows(:ops))
CROSS JOIN ops ON id = c0;

INSERT OR IGNORE INTO _old_uses (step, existed, op, idx, value)
SELECT (SELECT step FROM _head), 1, op, idx, value
FROM _rows(:uses)
CROSS JOIN uses ON op = c0 AND idx = c1
UNION ALL
SELECT (SELECT step FROM _head), 1, op, idx, value
FROM _rows(:ops)
CROSS JOIN uses ON op = c0;

INSERT OR IGNORE INTO _old_successors (step, existed, op, idx, block)
SELECT (SELECT step FROM _head), 1, op, idx, block
FROM _rows(:ops)
CROSS JOIN successors ON op = c0;

INSERT OR IGNORE INTO _old_regions (step, existed, id, op, idx)
SELECT (SELECT step FROM _head), 1, id, op, idx
FROM _rows(:ops)
CROSS JOIN regions ON op = c0;

INSERT OR IGNORE INTO _old_blocks (step, existed, id, region, idx)
SELECT (SELECT step FROM _head), 1, id, region, idx
FROM _rows(:blocks)
CROSS JOIN blocks ON id = c0;

INSERT OR IGNORE INTO _old_values (step, existed, id, op, block, idx, type, _name, _location, _line,
                                   _col)
SELECT (SELECT step FROM _head), 1, id, op, block, idx, type, _name, _location, _line, _col
FROM _rows(:ops)
CROSS JOIN "values" ON op = c0
UNION ALL
SELECT (SELECT step FROM _head), 1, id, op, block, idx, type, _name, _location, _line, _col
FROM _rows(:arguments)
CROSS JOIN "values" ON id = c0;

-- name: merge_change(places, uses, ops, blocks, arguments)
-- Places ops, gives uses other values, and deletes the rest.
UPDATE ops
SET parent = place.c1, block = place.c2, pre = place.c3, post = place.c4
FROM _rows(:places) AS place
WHERE ops.id = place.c0;

UPDATE uses
SET value = changed.c2
FROM _rows(:uses) AS changed
WHERE uses.op = changed.c0 AND uses.idx = changed.c1;

-- What was inside an op that is gone may survive, so each row is named and nothing cascades.
DELETE FROM uses WHERE op IN (SELECT c0 FROM _rows(:ops));
DELETE FROM successors WHERE op IN (SELECT c0 FROM _rows(:ops));
DELETE FROM "values" WHERE op IN (SELECT c0 FROM _rows(:ops));
DELETE FROM "values" WHERE id IN (SELECT c0 FROM _rows(:arguments));
DELETE FROM blocks WHERE id IN (SELECT c0 FROM _rows(:blocks));
DELETE FROM regions WHERE op IN (SELECT c0 FROM _rows(:ops));
DELETE FROM ops WHERE id IN (SELECT c0 FROM _rows(:ops));
