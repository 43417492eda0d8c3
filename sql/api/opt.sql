-- name: has_steps
SELECT EXISTS (SELECT 1 FROM steps);
