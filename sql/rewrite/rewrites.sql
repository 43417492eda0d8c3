-- name: widen_cache
-- A rewrite of a whole module changes most pages, and the write path then reads them several times.
PRAGMA cache_size = -73728;

-- name: extent(op)
SELECT pre, post
FROM ops
WHERE id = :op;
