-- @op transform.debug.emit_remark_at
-- @summary Reports a remark at each op or value.
-- @operand at any
-- @attribute message string
-- @matcher

-- @verify
SELECT 'operand #0 must be any transform handle, but got ''' || :at_type || '''' AS message
WHERE :at_kind = 'param';

-- @call remark_at()
