-- name: log(all)
-- A session's log is its line of steps, which may begin in another session, and its own failures.
WITH RECURSIVE line (id) AS (
    SELECT head
    FROM sessions
    WHERE is_current AND NOT :all
    UNION ALL
    SELECT s.parent
    FROM line
    CROSS JOIN steps AS s ON s.id = line.id
    WHERE s.parent < s.id
)
SELECT id, session, _title, source, engine || iif(inferred, ' (inferred)', ''), outcome, time, user,
       rtrim(iif(ops_created, '+' || ops_created || ' ', '')
             || iif(ops_erased, '-' || ops_erased || ' ', '')
             || iif(ops_modified, '~' || ops_modified || ' ', '')
             || iif(ops_moved, '>' || ops_moved, '')),
       diagnostics
FROM _titled_steps
WHERE :all
   OR id IN line
   OR (outcome <> 'ok' AND session = (SELECT session FROM _head)
       AND (parent IS NULL OR parent IN line))
ORDER BY id;

-- name: sessions
SELECT s.is_current, s.name, s.head, head._title, head.time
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
