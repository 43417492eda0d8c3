-- @op transform.include
-- @summary Runs a named sequence.
-- @operand operands any variadic
-- @result results any variadic
-- @attribute target symbol
-- @attribute failure_propagation_mode integer
-- @matcher

-- @run include
