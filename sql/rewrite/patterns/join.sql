-- name: count_ops(name, first, last, most)
SELECT count(*)
FROM (SELECT 1 FROM ops WHERE name = :name AND pre BETWEEN :first AND :last LIMIT :most);
