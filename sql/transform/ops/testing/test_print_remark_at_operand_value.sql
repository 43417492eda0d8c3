-- @op transform.test_print_remark_at_operand_value
-- @summary An older `debug.emit_remark_at`, for values.
-- @operand at value
-- @attribute message string
-- @matcher

-- @call remark_at()
