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
