-- name: subtree(root)
SELECT _scan(o.id, o.name, o.parent, o.block, o._attrs)
FROM ops AS root
CROSS JOIN ops AS o INDEXED BY _ops_by_pre ON o.pre >= root.pre AND o.pre < root.post
WHERE root.id = :root;

-- name: results(first, last)
SELECT _scan(op, id)
FROM "values" INDEXED BY _values_by_op
WHERE op BETWEEN :first AND :last;

-- name: operands(first, last)
SELECT _scan(op, value)
FROM uses
WHERE op BETWEEN :first AND :last;

-- name: typed_results(first, last)
SELECT _scan(op, id, type)
FROM "values" INDEXED BY _values_by_op
WHERE op BETWEEN :first AND :last;

-- name: arguments(block)
SELECT id
FROM "values"
WHERE block = :block
ORDER BY idx;
