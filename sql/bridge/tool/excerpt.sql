-- name: excerpt_symbol(root, name)
SELECT op
FROM symbols
WHERE name = :name AND scope = :root;

-- name: excerpt_size(root, most)
-- How many ops are directly in the root, but no more than :most.
SELECT count(*)
FROM (SELECT 1 FROM ops WHERE parent = :root LIMIT :most);

-- name: excerpt_in_order(ops)
SELECT o.id
FROM _rows(:ops)
CROSS JOIN ops AS o ON o.id = c0
ORDER BY o.pre;
