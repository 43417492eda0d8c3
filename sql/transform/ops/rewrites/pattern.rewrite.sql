-- @op transform.pattern.rewrite
-- @summary Applies `PATTERN -> RESULT` to the targets and all that is in them, until nothing matches.
-- @operand target op
-- @attribute pattern string
-- @attribute where string optional
-- @attribute limit integer optional
-- @edits

-- @run pattern_rewrite
