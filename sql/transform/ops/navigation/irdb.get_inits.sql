-- @op transform.irdb.get_inits
-- @summary The values that each loop starts from: MLIR's `getInits`.
-- @operand target op
-- @result result value
-- @matcher

-- @call check_loops()

-- @for each
SELECT id AS loop
FROM {target}
ORDER BY pos;

INSERT INTO {result} (id)
SELECT init
FROM loop_iter_args
WHERE loop = :loop AND init IS NOT NULL
ORDER BY idx;

-- @end
