-- name: failed_passes
SELECT name
FROM steps
WHERE outcome = 'failed'
ORDER BY id;
