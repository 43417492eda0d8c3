-- @op transform.debug.emit_param_as_remark
-- @summary Reports what a param holds, at each op of the anchor or else at this op.
-- @operand param param
-- @operand anchor op optional
-- @attribute message string optional
-- @matcher

-- @let
SELECT coalesce(:message || ' ', '') || coalesce(group_concat(text, ', '), '') AS remark
FROM (SELECT text FROM {param} ORDER BY pos);

-- @remark
SELECT :remark AS message
WHERE NOT :anchor_count;

-- @remark
SELECT :remark AS message, id AS op
FROM {anchor}
ORDER BY pos;
