-- Row by row, what src/ir/merge.c changes.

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

-- name: merge_add_op(name, parent, block, pre, post, attrs, location, line, col)
INSERT INTO ops (name, parent, block, pre, post, _attrs, _location, _line, _col)
VALUES (:name, :parent, :block, :pre, :post, :attrs, :location, :line, :col);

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

-- name: merge_add_value(op, block, idx, type, location, line, col)
INSERT INTO "values" (op, block, idx, type, _location, _line, _col)
VALUES (:op, :block, :idx, :type, :location, :line, :col);

-- name: merge_update_value(id, idx, type, location, line, col)
UPDATE "values"
SET idx = :idx, type = :type, _location = :location, _line = :line, _col = :col
WHERE id = :id;

-- name: merge_add_region(op, idx)
INSERT INTO regions (op, idx)
VALUES (:op, :idx);

-- name: merge_add_block(region, idx)
INSERT INTO blocks (region, idx)
VALUES (:region, :idx);

-- name: merge_update_block(id, region, idx)
UPDATE blocks
SET region = :region, idx = :idx
WHERE id = :id;

-- name: merge_add_use(op, idx, target)
INSERT INTO uses (op, idx, value)
VALUES (:op, :idx, :target);

-- name: merge_update_use(op, idx, target)
UPDATE uses
SET value = :target
WHERE op = :op AND idx = :idx;

-- name: merge_trim_uses(op, count)
DELETE FROM uses
WHERE op = :op AND idx >= :count;

-- name: merge_add_successor(op, idx, target)
INSERT INTO successors (op, idx, block)
VALUES (:op, :idx, :target);

-- name: merge_update_successor(op, idx, target)
UPDATE successors
SET block = :target
WHERE op = :op AND idx = :idx;

-- name: merge_trim_successors(op, count)
DELETE FROM successors
WHERE op = :op AND idx >= :count;

-- name: merge_delete(ops, blocks, arguments)
-- What was inside an op that is gone may survive, so each row is named and nothing cascades.
DELETE FROM uses WHERE op IN (SELECT c0 FROM _rows(:ops));
DELETE FROM successors WHERE op IN (SELECT c0 FROM _rows(:ops));
DELETE FROM "values" WHERE op IN (SELECT c0 FROM _rows(:ops));
DELETE FROM "values" WHERE id IN (SELECT c0 FROM _rows(:arguments));
DELETE FROM blocks WHERE id IN (SELECT c0 FROM _rows(:blocks));
DELETE FROM regions WHERE op IN (SELECT c0 FROM _rows(:ops));
DELETE FROM ops WHERE id IN (SELECT c0 FROM _rows(:ops));
