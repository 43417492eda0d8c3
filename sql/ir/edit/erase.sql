-- name: mark_for_erasure(ops)
INSERT OR IGNORE INTO _to_erase (id)
SELECT inside.id
FROM _rows(:ops) AS asked
CROSS JOIN ops AS o ON o.id = asked.c0
CROSS JOIN ops AS inside ON inside.pre BETWEEN o.pre AND o.post;

-- name: was_ever_op(id)
SELECT :id BETWEEN 1 AND op
FROM _last_ids;

-- name: mark_remains(step)
-- What a plain DELETE FROM ops leaves behind.
WITH RECURSIVE remains (id) AS (
    SELECT old.id
    FROM _old_ops AS old
    WHERE old.step = :step AND NOT EXISTS (SELECT 1 FROM ops WHERE id = old.id)
    UNION
    SELECT o.id
    FROM remains
    CROSS JOIN ops AS o ON o.parent = remains.id
)
INSERT OR IGNORE INTO _to_erase (id)
SELECT id
FROM remains;

-- name: erase_marked
DELETE FROM uses WHERE op IN _to_erase;

DELETE FROM successors WHERE op IN _to_erase;

DELETE FROM "values" WHERE op IN _to_erase;

DELETE FROM "values"
WHERE block IN (SELECT b.id
                FROM _to_erase AS d
                CROSS JOIN regions AS r ON r.op = d.id
                CROSS JOIN blocks AS b ON b.region = r.id);

DELETE FROM blocks
WHERE region IN (SELECT r.id FROM _to_erase AS d CROSS JOIN regions AS r ON r.op = d.id);

DELETE FROM regions WHERE op IN _to_erase;

DELETE FROM ops WHERE id IN _to_erase;

DELETE FROM _to_erase;
