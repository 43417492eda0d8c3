-- name: widen_cache
-- A rewrite of a whole module changes most pages, and the write path then reads them several times.
PRAGMA cache_size = -73728;

-- name: extent(op)
SELECT pre, post
FROM ops
WHERE id = :op;

-- name: op_at(name, file, line, col)
SELECT o.id
FROM ops AS o
CROSS JOIN locations AS l ON l.op = o.id
WHERE o.name = :name AND l.file = :file AND l.line = :line AND l.col = :col;
