-- name: is_inside(op, outer)
SELECT o.pre > around.pre AND o.pre < around.post
FROM ops AS o, ops AS around
WHERE o.id = :op AND around.id = :outer;
