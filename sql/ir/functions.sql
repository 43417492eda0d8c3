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

-- name: constant(value)
SELECT number
FROM _constants
WHERE id = :value;

-- name: is_one_number(attribute)
-- Without reading the text, which may be a model's weights.
SELECT kind IN ('integer', 'float')
    OR EXISTS (SELECT 1 FROM _dense_facts WHERE attribute = :attribute AND splat IS NOT NULL)
FROM _attributes
WHERE id = :attribute;
