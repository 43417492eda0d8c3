-- @op transform.get_producer_of_operand
-- @summary The op that defines an operand of each op.
-- @operand target op
-- @result producer op
-- @attribute operand_number integer
-- @matcher

-- @fail silenceable
SELECT 'could not find a producer for operand number: ' || :operand_number || ' of '
       || ir_describe(t.id) AS message,
       'target op' AS note, t.id AS op
FROM {target} AS t
LEFT JOIN uses AS u ON u.op = t.id AND u.idx = :operand_number
LEFT JOIN "values" AS v ON v.id = u.value
WHERE v.op IS NULL
LIMIT 1;

INSERT INTO {producer} (pos, id)
SELECT t.pos, v.op
FROM {target} AS t
CROSS JOIN uses AS u ON u.op = t.id AND u.idx = :operand_number
CROSS JOIN "values" AS v ON v.id = u.value;
