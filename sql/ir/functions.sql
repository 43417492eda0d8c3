-- name: array_items(array)
SELECT value, type = 'integer'
FROM json_each(:array);

-- name: result(op, idx)
SELECT id
FROM "values"
WHERE op = :op AND idx = :idx;

-- name: operand(op, idx)
SELECT value
FROM uses
WHERE op = :op AND idx = :idx;
