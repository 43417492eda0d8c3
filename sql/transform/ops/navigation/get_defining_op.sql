-- @op transform.get_defining_op
-- @summary The op that defines each value.
-- @operand target value
-- @result result op
-- @matcher

-- @fail silenceable
SELECT 'cannot get defining op of block argument' AS message, 'target value' AS note, v.id AS value
FROM {target} AS t
CROSS JOIN "values" AS v ON v.id = t.id
WHERE v.op IS NULL
LIMIT 1;

INSERT INTO {result} (pos, id)
SELECT t.pos, v.op
FROM {target} AS t
CROSS JOIN "values" AS v ON v.id = t.id;
