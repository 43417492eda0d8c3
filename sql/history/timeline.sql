-- name: moment(step)
-- A step that failed changed nothing, so its parent stands for it.
SELECT asked.id, ok.id, coalesce(ok._same_as, ok.id), ok._redo
FROM steps AS asked
LEFT JOIN steps AS ok ON ok.id = iif(asked.outcome = 'ok', asked.id, asked.parent)
WHERE asked.id = :step;

-- name: session_head(name)
SELECT 1, head
FROM _sessions
WHERE name = :name;

-- name: session_names
SELECT group_concat(name, ', ')
FROM _sessions;

-- name: steps_named(name)
SELECT id
FROM steps
WHERE name IN (:name, 'transform.' || :name) AND id IN _session_steps
ORDER BY id;

-- name: step_names
SELECT DISTINCT iif(name GLOB 'transform.*', substr(name, length('transform.') + 1), name)
FROM steps
WHERE id IN _session_steps
UNION ALL
SELECT name
FROM _sessions;

-- name: parent(step)
SELECT parent
FROM steps
WHERE id = :step;

-- name: current_head
SELECT s.head
FROM _head AS h
CROSS JOIN _sessions AS s ON s.name = h.session;

-- name: next_step
SELECT step
FROM _head;

-- name: last_with_state(state, before)
SELECT coalesce(max(id), :state)
FROM steps
WHERE _same_as = :state AND id < :before;

-- name: first_with_state(state, after)
SELECT iif(:state > :after, :state, min(id))
FROM steps
WHERE _same_as = :state AND id > :after;
