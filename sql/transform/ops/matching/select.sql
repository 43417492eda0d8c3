-- @op transform.select
-- @summary Those of the ops that have a name.
-- @operand target op
-- @result result op
-- @attribute op_name string

INSERT INTO {result} (pos, id)
SELECT t.pos, t.id
FROM {target} AS t
CROSS JOIN ops AS o ON o.id = t.id
WHERE o.name = :op_name;
