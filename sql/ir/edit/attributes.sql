-- name: op_row(op)
-- The columns that a checksum takes, in its order.
SELECT id, name, parent, block, pre, post, _attrs, _location, _line, _col
FROM ops
WHERE id = :op;

-- name: set_attributes(op, attrs)
UPDATE OR FAIL ops
SET _attrs = :attrs
WHERE id = :op;
