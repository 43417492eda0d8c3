-- @op transform.merge_handles
-- @summary What the handles hold, one after another; with `deduplicate`, each thing once.
-- @operand handles any variadic
-- @result result any
-- @attribute deduplicate flag
-- @matcher

-- @verify
SELECT 'requires the same type for all operands and results' AS message
WHERE :handles_kind <> :result_kind;

INSERT INTO {result} (id)
SELECT id
FROM {handles}
ORDER BY slot, pos;

DELETE FROM {result}
WHERE :deduplicate AND pos NOT IN (SELECT min(pos) FROM {result} GROUP BY id);
