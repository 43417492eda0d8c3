-- name: children(module)
SELECT id
FROM ops
WHERE parent = :module
ORDER BY pre;

-- name: outline(op)
SELECT '  ' || o.name || coalesce(' @' || s.name, '') || ' ...'
FROM ops AS o
LEFT JOIN symbols AS s ON s.op = o.id
WHERE o.id = :op;
