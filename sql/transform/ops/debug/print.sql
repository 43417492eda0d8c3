-- @op transform.print
-- @summary Prints each op, or the whole unit.
-- @operand target op optional
-- @attribute name string optional
-- @attribute assume_verified flag
-- @attribute use_local_scope flag
-- @attribute skip_regions flag
-- @matcher

-- @run print
