-- name: has_op(name)
SELECT 1
FROM ops
WHERE name = :name
LIMIT 1;

-- name: names_in_use
-- It hops from name to name in the index.
WITH RECURSIVE names (name) AS (
    SELECT min(name) FROM ops
    UNION ALL
    SELECT (SELECT min(name) FROM ops WHERE name > names.name) FROM names WHERE name IS NOT NULL
)
SELECT name
FROM names
WHERE name IS NOT NULL;
