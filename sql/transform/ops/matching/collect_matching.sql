-- @op transform.collect_matching
-- @summary What a matcher yields for each op at or below the root that it accepts.
-- @operand root op
-- @result results any variadic
-- @attribute matcher symbol

-- @run collect_matching
