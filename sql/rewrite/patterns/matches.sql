-- name: extents(ops)
SELECT o.pre, o.post
FROM _rows(:ops) AS target
CROSS JOIN ops AS o ON o.id = target.c0
ORDER BY o.pre;
