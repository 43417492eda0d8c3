-- name: line(root, skips_undone)
-- The last column is 0 for a step that cannot have changed the unit: one that worked on another, or
-- that has the state of the step before it, as a switch back to the session has.
WITH RECURSIVE line (id) AS (
    SELECT head
    FROM sessions
    WHERE is_current
    UNION ALL
    SELECT iif(:skips_undone, coalesce(s._same_as, s.parent), s.parent) AS earlier
    FROM line
    CROSS JOIN steps AS s ON s.id = line.id
    WHERE earlier < s.id
)
SELECT s.id, s.name,
       (:root = 0 OR coalesce(s.unit, :root) = :root)
           AND coalesce(s._same_as, s.id) IS NOT coalesce(parent._same_as, parent.id)
FROM line
CROSS JOIN steps AS s ON s.id = line.id
LEFT JOIN steps AS parent ON parent.id = s.parent
WHERE s._last_op >= :root AND NOT (:skips_undone AND s._same_as IS NOT NULL)
ORDER BY s.id;

-- name: has_other_units
-- Now, or at any earlier step.
SELECT count(*) > 1
FROM _imports;

-- name: delete_other_units(root)
-- Going back a step may bring some of their rows back, so this follows each.
DELETE FROM units WHERE root <> :root;

DELETE FROM ops
WHERE NOT EXISTS (SELECT 1 FROM ops AS top WHERE top.id = :root AND ops.pre BETWEEN top.pre AND top.post);

DELETE FROM uses WHERE op NOT IN (SELECT id FROM ops);
DELETE FROM successors WHERE op NOT IN (SELECT id FROM ops);
DELETE FROM symbols WHERE op NOT IN (SELECT id FROM ops);
DELETE FROM regions WHERE op NOT IN (SELECT id FROM ops);
DELETE FROM blocks WHERE region NOT IN (SELECT id FROM regions);
DELETE FROM "values" WHERE iif(op IS NULL, block NOT IN (SELECT id FROM blocks), op NOT IN (SELECT id FROM ops));
