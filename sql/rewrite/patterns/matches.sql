-- name: extents(ops)
SELECT o.pre, o.post
FROM _rows(:ops) AS target
CROSS JOIN ops AS o ON o.id = target.c0
ORDER BY o.pre;

-- name: skip_ops(name, first, last, count)
SELECT 1, pre
FROM ops
WHERE name = :name AND pre BETWEEN :first AND :last
ORDER BY pre
LIMIT 1 OFFSET :count;

-- name: count_ops(name, first, last)
SELECT count(*)
FROM ops
WHERE name = :name AND pre BETWEEN :first AND :last;
