-- name: log(all, only_changes, focus, is_narrow, first, last)
-- Narrowed, it counts the changes to ops that were in focus just before or after the step, and has
-- the steps with any, and those that worked on a unit which is in focus as a whole.
WITH
-- Where an op of the focus lay, from the step `since` up to but not including `until`.
extents AS MATERIALIZED (
    SELECT pre, post, until,
           coalesce(since, (SELECT created FROM op_history WHERE op = v.id)) AS since
    FROM (SELECT id, pre, post, until, lag(until) OVER (PARTITION BY id ORDER BY until) AS since
          FROM _op_versions
          WHERE :is_narrow AND id IN (SELECT c0 FROM _rows(:focus))) AS v
    WHERE pre IS NOT NULL
),
sightings (step, op, change, moment) AS (
    SELECT step, op, change, step - (change = 'erased') FROM changes WHERE :is_narrow
    UNION ALL
    SELECT step, op, change, step - 1 FROM _changes WHERE :is_narrow AND change = 'moved'
),
changes_in_focus AS (
    SELECT DISTINCT step, op, change
    FROM sightings AS s
    WHERE EXISTS (
        SELECT 1
        FROM extents
        WHERE moment >= since AND moment < until
          AND coalesce((SELECT pre
                        FROM _old_ops
                        WHERE existed AND id = s.op AND step > moment
                        ORDER BY step
                        LIMIT 1),
                       (SELECT pre FROM ops WHERE id = s.op)) BETWEEN pre AND post)
),
counts (step, created, erased, modified, moved) AS MATERIALIZED (
    SELECT id, ops_created, ops_erased, ops_modified, ops_moved
    FROM steps
    WHERE NOT :is_narrow AND id BETWEEN :first AND :last
    UNION ALL
    SELECT step, sum(change = 'created'), sum(change = 'erased'), sum(change = 'modified'),
           sum(change = 'moved')
    FROM (SELECT step, change FROM changes_in_focus
          UNION ALL
          SELECT id, '' FROM steps WHERE :is_narrow AND unit IN (SELECT c0 FROM _rows(:focus)))
    GROUP BY step
)
SELECT id AS step, parent, command, session, kind, name, _title AS title, source, engine, inferred,
       outcome, time, user, created, erased, modified, moved, detail, diagnostics
FROM counts
CROSS JOIN _titled_steps ON id = counts.step
WHERE (:all OR id IN _session_steps)
  AND (NOT :only_changes OR created + erased + modified + moved > 0)
ORDER BY id;

-- name: sessions
SELECT s.name, s.is_current, s.head, head._title AS title, head.time
FROM sessions AS s
LEFT JOIN _titled_steps AS head ON head.id = s.head
ORDER BY s.name <> 'main', s.name;

-- name: step(step)
SELECT _title, iif(_title = name, detail, NULL), diagnostics, parent,
       ops_created + ops_erased + ops_modified + ops_moved > 0
FROM _titled_steps
WHERE id = :step;

-- name: step_facts(step)
WITH step AS (
    SELECT *, (SELECT max(id) FROM steps WHERE id >= s.command AND id < coalesce((
                   SELECT id FROM steps WHERE id > s.id AND command <> s.command LIMIT 1
               ), 1 << 62)) AS last
    FROM steps AS s
    WHERE id = :step
),
facts (label, text) AS (
    SELECT 'session', session || coalesce(', after step ' || parent, '') FROM step
    UNION ALL
    SELECT 'command', 'steps ' || command || '-' || last FROM step WHERE last > command
    UNION ALL
    SELECT 'source', source FROM step
    UNION ALL
    SELECT 'engine', engine || iif(inferred, ' (inferred from a pass log)', '') FROM step
    UNION ALL
    SELECT 'outcome', outcome FROM step
    UNION ALL
    SELECT 'time', time FROM step
    UNION ALL
    SELECT 'user', user FROM step
    UNION ALL
    SELECT 'ops', printf('%d created, %d erased, %d modified, %d moved',
                         ops_created, ops_erased, ops_modified, ops_moved)
    FROM step
    WHERE ops_created + ops_erased + ops_modified + ops_moved > 0
    UNION ALL
    SELECT 'handles', group_concat('%' || old.name, ', ')
    FROM step
    CROSS JOIN _old_handles AS old ON old.step = step.id
    WHERE step.kind NOT IN ('fork', 'switch')
)
SELECT label, text
FROM facts
WHERE text IS NOT NULL;
