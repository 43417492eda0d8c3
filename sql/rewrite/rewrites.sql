-- name: extents(ops)
SELECT _scan(c0, pre, post)
FROM _rows(:ops)
LEFT JOIN ops ON id = c0;
