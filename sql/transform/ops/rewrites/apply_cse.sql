-- @op transform.apply_cse
-- @summary Eliminates common subexpressions, and ops that are trivially dead, inside each op.
-- @operand target op
-- @edits

-- @run refuse_own_script
-- @call delegate_unknown_effects()
-- @run eliminate_common_subexpressions
