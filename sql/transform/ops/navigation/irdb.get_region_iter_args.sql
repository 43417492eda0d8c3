-- @op transform.irdb.get_region_iter_args
-- @summary The block arguments that each loop carries: MLIR's `getRegionIterArgs`.
-- @operand target op
-- @result result value
-- @matcher

-- @call check_loops()

-- @for each
SELECT id AS loop
FROM {target}
ORDER BY pos;

INSERT INTO {result} (id)
SELECT iter_arg
FROM loop_iter_args
WHERE loop = :loop AND iter_arg IS NOT NULL
ORDER BY idx;

-- @end
