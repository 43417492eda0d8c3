-- @op transform.test_produce_value_handle_to_result
-- @summary A result of each op. For testing scripts.
-- @operand target op
-- @result result value
-- @attribute number integer

-- @skip
SELECT 'payload has no result #' || :number AS message
FROM {target} AS t
WHERE NOT EXISTS (SELECT 1 FROM "values" WHERE op = t.id AND idx = :number);

INSERT INTO {result} (pos, id)
SELECT t.pos, v.id
FROM {target} AS t
CROSS JOIN "values" AS v ON v.op = t.id AND v.idx = :number;
