-- @op transform.get_consumers_of_result
-- @summary The users of a result of one op: once for each use, the last first.
-- @operand target op
-- @result consumers op
-- @attribute result_number integer

-- @fail definite
SELECT 'handle must be mapped to exactly one payload op' AS message
WHERE (SELECT count(*) FROM {target}) > 1;

-- @fail definite
SELECT 'result number overflow' AS message
FROM {target} AS t
WHERE NOT EXISTS (SELECT 1 FROM "values" WHERE op = t.id AND idx = :result_number);

INSERT INTO {consumers} (id)
SELECT user.id
FROM {target} AS t
CROSS JOIN "values" AS v ON v.op = t.id AND v.idx = :result_number
CROSS JOIN uses AS u ON u.value = v.id
CROSS JOIN ops AS user ON user.id = u.op
ORDER BY user.post DESC;
