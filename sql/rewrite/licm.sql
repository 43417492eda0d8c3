-- name: is_speculatable(op)
SELECT is_speculatable
FROM _op_effects
WHERE op = :op;
