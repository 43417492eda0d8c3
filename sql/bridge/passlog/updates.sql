-- name: children(root)
SELECT o.id, o.name, coalesce(s.name, '')
FROM regions AS r
CROSS JOIN blocks AS b ON b.region = r.id
CROSS JOIN ops AS o ON o.block = b.id
LEFT JOIN symbols AS s ON s.op = o.id
WHERE r.op = :root
ORDER BY o.pre;
