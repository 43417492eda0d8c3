-- @op transform.get_defining_op
-- @summary The op that defines each value.
-- @operand target value
-- @result result op
-- @matcher

INSERT INTO {result} (pos, id)
SELECT t.pos, v.op
FROM {target} AS t
CROSS JOIN "values" AS v ON v.id = t.id;

-- @if
SELECT t.id AS argument
FROM {result} AS r
CROSS JOIN {target} AS t ON t.pos = r.pos
WHERE r.id IS NULL
LIMIT 1;

DELETE FROM {result};

-- @fail silenceable
SELECT 'cannot get defining op of block argument' AS message, 'target value' AS note,
       :argument AS value;

-- @end
