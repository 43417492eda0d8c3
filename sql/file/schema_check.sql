-- name: definitions
SELECT sql, type = 'trigger'
FROM main.sqlite_schema
WHERE type IN ('table', 'view', 'trigger');
