-- name: parent(op)
SELECT parent
FROM ops
WHERE id = :op;

-- name: body(root)
SELECT b.id
FROM regions AS r
CROSS JOIN blocks AS b ON b.region = r.id
WHERE r.op = :root;
