-- name: mark_for_erasure(ops)
INSERT OR IGNORE INTO _to_erase (id)
SELECT c0
FROM _rows(:ops);

-- name: has_regions
SELECT EXISTS (SELECT 1 FROM _to_erase AS d CROSS JOIN regions AS r ON r.op = d.id);

-- name: mark_insides(ops)
INSERT OR IGNORE INTO _to_erase (id)
SELECT inside.id
FROM _rows(:ops) AS asked
CROSS JOIN ops AS o ON o.id = asked.c0
CROSS JOIN ops AS inside ON inside.pre > o.pre AND inside.pre <= o.post;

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

-- name: mark_parts(has_regions)
INSERT OR IGNORE INTO _blocks_to_erase (id)
SELECT b.id
FROM _to_erase AS d
CROSS JOIN regions AS r ON r.op = d.id
CROSS JOIN blocks AS b ON b.region = r.id
WHERE :has_regions;

INSERT OR IGNORE INTO _values_to_erase (id)
SELECT id FROM "values" WHERE op IN _to_erase
UNION ALL
SELECT id FROM "values" WHERE block IN _blocks_to_erase;

-- name: erase_marked(has_regions)
DELETE FROM uses WHERE op IN _to_erase;
DELETE FROM successors WHERE op IN _to_erase;
DELETE FROM "values" WHERE id IN _values_to_erase;
DELETE FROM blocks WHERE id IN _blocks_to_erase;
DELETE FROM regions WHERE :has_regions AND op IN _to_erase;
DELETE FROM ops WHERE id IN _to_erase;

DELETE FROM _to_erase;
DELETE FROM _blocks_to_erase;
DELETE FROM _values_to_erase;
