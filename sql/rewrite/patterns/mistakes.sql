-- name: has_op(name)
SELECT 1
FROM ops
WHERE name = :name
LIMIT 1;

-- name: names_in_use
-- It hops from name to name in the index.
WITH RECURSIVE names (name) AS (
    SELECT min(name) FROM ops
    UNION ALL
    SELECT (SELECT min(name) FROM ops WHERE name > names.name) FROM names WHERE name IS NOT NULL
)
SELECT name
FROM names
WHERE name IS NOT NULL;

-- name: may_stray
-- Whether any op may have other operands, regions or successors than its description allows: it
-- came in so, or it is held as written, or there are edits that have yet to be verified.
SELECT EXISTS (SELECT 1 FROM _tolerated)
    OR EXISTS (SELECT 1 FROM _attribute_entries WHERE name = '' AND is_property = 0)
    OR EXISTS (SELECT 1 FROM _old_ops WHERE step = head.step)
    OR EXISTS (SELECT 1 FROM _old_uses WHERE step = head.step)
    OR EXISTS (SELECT 1 FROM _old_regions WHERE step = head.step)
    OR EXISTS (SELECT 1 FROM _old_successors WHERE step = head.step)
FROM _head AS head;
