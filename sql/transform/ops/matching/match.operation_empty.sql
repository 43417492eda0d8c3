-- @op transform.match.operation_empty
-- @summary Fails silenceably unless the handle is empty.
-- @operand operand_handle op
-- @matcher

-- @fail definite
SELECT 'AtMostOneOpMatcherOpTrait requires the operand handle to point to at most one payload op'
           AS message
WHERE (SELECT count(*) FROM {operand_handle}) > 1;

-- @fail silenceable
SELECT 'operation is not empty' AS message
FROM {operand_handle};
