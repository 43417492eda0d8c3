-- name: begin_copy
-- One transaction spares each later statement the cost of its own.
BEGIN;

-- name: forget_after(step)
DELETE FROM _changes WHERE step > :step;
DELETE FROM _imports WHERE step > :step;
DELETE FROM _replays WHERE step > :step;
DELETE FROM _replay_notes WHERE step > :step;
DELETE FROM _definitions WHERE step > :step;
DELETE FROM steps WHERE id > :step;

DELETE FROM lineage
WHERE op > coalesce((SELECT _last_op FROM steps WHERE id = :step), 0);

UPDATE _head
SET step = :step + 1,
    session = coalesce((SELECT session FROM steps WHERE id = :step), 'main'),
    checksum = coalesce((SELECT _checksum FROM steps WHERE id = :step), 0);

-- A session is there unless the last step to mention it is its drop.
DELETE FROM _sessions;
WITH mentions (name, step, is_drop) AS (
    SELECT 'main', NULL, 0
    UNION ALL
    SELECT session, id, 0 FROM steps WHERE outcome = 'ok'
    UNION ALL
    SELECT detail, id, 1 FROM steps WHERE outcome = 'ok' AND kind = 'drop'
),
last_mentions (name, step, is_drop) AS (
    SELECT name, max(step), is_drop
    FROM mentions
    GROUP BY name
)
INSERT INTO _sessions (name, head)
SELECT name, step
FROM last_mentions
WHERE NOT is_drop;
