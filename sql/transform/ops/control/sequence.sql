-- @op transform.sequence
-- @summary Runs the ops in its body. With `failures(suppress)` it goes on after a silenceable failure.
-- @operand root op optional
-- @operand extra_bindings any variadic
-- @result results op variadic
-- @attribute failure_propagation_mode integer
-- @matcher

-- @run sequence
