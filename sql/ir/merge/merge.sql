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

-- name: merge_place_op(id, parent, block, pre, post)
UPDATE ops
SET parent = :parent, block = :block, pre = :pre, post = :post
WHERE id = :id;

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

-- name: merge_update_use(op, idx, target)
UPDATE uses
SET value = :target
WHERE op = :op AND idx = :idx;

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

-- name: merge_delete(ops, blocks, arguments)
-- What was inside an op that is gone may survive, so each row is named and nothing cascades.
DELETE FROM uses WHERE op IN (SELECT c0 FROM _rows(:ops));
DELETE FROM successors WHERE op IN (SELECT c0 FROM _rows(:ops));
DELETE FROM "values" WHERE op IN (SELECT c0 FROM _rows(:ops));
DELETE FROM "values" WHERE id IN (SELECT c0 FROM _rows(:arguments));
DELETE FROM blocks WHERE id IN (SELECT c0 FROM _rows(:blocks));
DELETE FROM regions WHERE op IN (SELECT c0 FROM _rows(:ops));
DELETE FROM ops WHERE id IN (SELECT c0 FROM _rows(:ops));
