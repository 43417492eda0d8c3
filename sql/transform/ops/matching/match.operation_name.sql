-- @op transform.match.operation_name
-- @summary Fails silenceably unless the one op has one of the names.
-- @operand operand_handle op
-- @attribute op_names list
-- @matcher

-- @fail definite
SELECT 'SingleOpMatchOpTrait requires the operand handle to point to a single payload op' AS message
WHERE (SELECT count(*) FROM {operand_handle}) <> 1;

-- @fail silenceable
SELECT 'wrong operation name' AS message
FROM {operand_handle} AS h
CROSS JOIN ops AS o ON o.id = h.id
WHERE NOT EXISTS (SELECT 1 FROM json_each(:op_names) WHERE value = o.name);
