-- name: only_uses(uses)
-- Each row is a number, a value, and an op that uses it. This gives the number if no other op does.
SELECT _scan(c0)
FROM _rows(:uses)
WHERE NOT EXISTS (SELECT 1 FROM uses WHERE value = c1 AND op <> c2);
