-- name: anchored_ops(root, name)
SELECT id
FROM ops
WHERE parent = :root AND +name = :name;
