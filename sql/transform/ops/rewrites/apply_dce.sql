-- @op transform.apply_dce
-- @summary Erases the ops inside each op that have no use and no lasting effect, until none is left.
-- @operand target op
-- @edits

-- @run refuse_own_script
-- @call delegate_unknown_effects()
-- @run eliminate_dead_code
