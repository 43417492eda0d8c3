-- @op transform.test_emit_remark_and_erase_operand
-- @summary Reports a remark, and erases each op. For testing scripts.
-- @operand target op consumed
-- @attribute remark string
-- @attribute fail_after_erase flag
-- @edits

-- @remark
SELECT :remark AS message;

-- @for each
SELECT id AS op
FROM {target}
ORDER BY pos;

-- @fail silenceable
SELECT 'cannot erase an op that has uses' AS message
FROM "values" AS v
CROSS JOIN uses AS u ON u.value = v.id
WHERE v.op = :op
LIMIT 1;

SELECT ir_erase(id)
FROM ops
WHERE id = :op;

-- @end

-- @fail silenceable
SELECT 'silenceable error' AS message
WHERE :fail_after_erase;
