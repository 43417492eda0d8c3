-- name: import_step(root)
SELECT created
FROM op_history
WHERE op = :root;
