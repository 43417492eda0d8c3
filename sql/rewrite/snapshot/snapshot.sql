-- name: takes_memref(op)
SELECT 1
FROM _memref_users
WHERE op = :op;

-- name: has_any_effect(op)
SELECT effects = 'any'
FROM _op_effects
WHERE op = :op;
