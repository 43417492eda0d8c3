-- @op transform.replicate
-- @summary Each handle, repeated as many times as the pattern has ops.
-- @operand pattern op
-- @operand handles any variadic
-- @result replicated any variadic

-- @verify
SELECT 'failed to verify that all of {handles, replicated} have same type' AS message
WHERE :handles_count <> :replicated_count OR :handles_kind <> :replicated_kind;

INSERT INTO {replicated} (slot, id)
SELECT h.slot, h.id
FROM {pattern} AS p
CROSS JOIN {handles} AS h
ORDER BY p.pos, h.slot, h.pos;
