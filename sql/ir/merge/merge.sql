-- What src/ir/merge/merge.c reads, and the changes that it makes a row at a time.

-- name: merge_labels(root)
SELECT _scan(o.id, o.pre, o.post)
FROM ops AS root
CROSS JOIN ops AS o ON o.pre BETWEEN root.pre AND root.post
WHERE root.id = :root;

-- name: merge_stretch(root, post)
UPDATE ops
SET post = :post
WHERE id = :root;

-- name: merge_update_op(id, attrs, location, line, col)
UPDATE ops
SET _attrs = :attrs, _location = :location, _line = :line, _col = :col
WHERE id = :id;

-- name: merge_update_value(id, idx, type, name, location, line, col)
UPDATE "values"
SET idx = :idx, type = :type, _name = :name, _location = :location, _line = :line, _col = :col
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
