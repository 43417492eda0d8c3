-- @op transform.pattern.match
-- @summary The ops that match a pattern, among the targets and all that is in them.
-- @operand target op
-- @result result op
-- @attribute pattern string
-- @attribute where string optional
-- @matcher

-- @run pattern_match
