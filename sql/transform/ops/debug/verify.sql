-- @op transform.verify
-- @summary Fails if an op, or one in it, breaks an invariant.
-- @operand target op

-- Every step is verified as it ends, so what is left is what came in broken.
-- @fail definite
SELECT 'failed to verify payload op' AS message, 'payload op' AS note, root.id AS op,
       'this op breaks the rule ' || broken.rule AS note, o.id AS op
FROM _tolerated AS broken
CROSS JOIN ops AS o ON o.id = broken.op
CROSS JOIN {target} AS t
CROSS JOIN ops AS root ON root.id = t.id
WHERE o.pre BETWEEN root.pre AND root.post
LIMIT 1;
