-- name: op_at(name, file, line, col)
SELECT o.id
FROM ops AS o
CROSS JOIN locations AS l ON l.op = o.id
WHERE o.name = :name AND l.file = :file AND l.line = :line AND l.col = :col;

-- name: first_target_around(op)
SELECT root.id
FROM ops AS inside
CROSS JOIN {handle} AS t
CROSS JOIN ops AS root ON root.id = t.id
WHERE inside.id = :op AND root.pre <= inside.pre AND inside.post <= root.post
ORDER BY t.pos
LIMIT 1;
