-- name: roots
SELECT root
FROM units
ORDER BY root;

-- name: held_ops
SELECT count(*)
FROM written;
