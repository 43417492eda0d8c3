-- name: next_step(step)
-- What followed the step: on the way to the session's head if it is, and else the latest attempt.
WITH RECURSIVE session (id) AS (
    SELECT s.head FROM _sessions AS s CROSS JOIN _head AS h ON h.session = s.name
    UNION ALL
    SELECT s.parent FROM session CROSS JOIN steps AS s USING (id)
    WHERE s.parent > :step AND s.parent < s.id
)
SELECT id, kind, name, detail
FROM steps
WHERE parent = :step
ORDER BY kind = 'pass' AND id IN session DESC, kind = 'pass' DESC, id DESC
LIMIT 1;
