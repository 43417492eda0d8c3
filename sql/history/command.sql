-- name: next_step
SELECT step
FROM _head;
