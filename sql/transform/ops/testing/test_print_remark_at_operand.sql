-- @op transform.test_print_remark_at_operand
-- @summary An older `debug.emit_remark_at`, for ops.
-- @operand at op
-- @attribute message string
-- @matcher

-- @call remark_at()
