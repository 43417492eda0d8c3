-- @op transform.test_produce_value_handle_to_argument_of_parent_block
-- @summary An argument of the block that each op is in. For testing scripts.
-- @operand target op
-- @result result value
-- @attribute number integer

-- @skip
SELECT iif(o.block IS NULL, 'payload has no parent block',
           'parent of the payload has no argument #' || :number) AS message
FROM {target} AS t
CROSS JOIN ops AS o ON o.id = t.id
WHERE NOT EXISTS (SELECT 1 FROM "values" WHERE block = o.block AND idx = :number);

INSERT INTO {result} (pos, id)
SELECT t.pos, v.id
FROM {target} AS t
CROSS JOIN ops AS o ON o.id = t.id
CROSS JOIN "values" AS v ON v.block = o.block AND v.idx = :number;
