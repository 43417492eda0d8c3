-- name: has_unit(root)
-- A restore may have gone back to before its import.
SELECT EXISTS (SELECT 1 FROM units WHERE root = :root);
