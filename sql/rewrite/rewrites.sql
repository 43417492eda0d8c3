-- name: widen_cache
-- A rewrite of a whole module changes most pages, and the write path then reads them several times.
PRAGMA cache_size = -73728;

-- name: extents(ops)
SELECT _scan(c0, pre, post)
FROM _rows(:ops)
LEFT JOIN ops ON id = c0;
