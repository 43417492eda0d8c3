-- @op transform.alternatives
-- @summary Runs its regions in turn until one succeeds. One that fails silenceably is rolled back.
-- @operand scope op consumed optional
-- @result results op variadic

-- @run alternatives
