-- name: blocks_of(op)
SELECT b.id, b.idx
FROM regions AS r
CROSS JOIN blocks AS b ON b.region = r.id
WHERE r.op = :op
ORDER BY r.idx, b.idx;

-- name: gains_location(from, to)
SELECT 1
FROM ops
WHERE id = :to AND _location IS NULL AND (SELECT _location FROM ops WHERE id = :from) IS NOT NULL;

-- name: copy_location(from, to)
UPDATE ops
SET (_location, _line, _col) = (SELECT _location, _line, _col FROM ops WHERE id = :from)
WHERE id = :to;

-- name: set_operand(op, idx, value)
UPDATE uses
SET value = :value
WHERE op = :op AND idx = :idx;
