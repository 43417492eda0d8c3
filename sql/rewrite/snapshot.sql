-- name: subtree(root)
SELECT o.id, o.name, o.parent, o.block, o._attrs, o._location
FROM ops AS root
CROSS JOIN ops AS o ON o.pre >= root.pre AND o.pre < root.post
WHERE root.id = :root
ORDER BY o.pre;

-- name: results(first, last)
SELECT op, id
FROM "values"
WHERE op BETWEEN :first AND :last
ORDER BY op, idx;

-- name: typed_results(first, last)
SELECT op, id, type
FROM "values"
WHERE op BETWEEN :first AND :last
ORDER BY op, idx;

-- name: operands(first, last)
SELECT op, value
FROM uses
WHERE op BETWEEN :first AND :last
ORDER BY op, idx;

-- name: arguments(block)
SELECT id
FROM "values"
WHERE block = :block
ORDER BY idx;

-- name: meaning(name)
SELECT effects, needs_memref, is_recursive, is_terminator, is_commutative, is_isolated,
       speculation = 'always', speculation != 'never', name IN (SELECT name FROM _loop_info)
FROM _op_info
WHERE name = :name;

-- name: takes_memref(op)
SELECT 1
FROM _memref_users
WHERE op = :op;
