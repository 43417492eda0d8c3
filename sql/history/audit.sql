-- name: gaps
-- What is wrong with the list of steps itself.
SELECT 'step ' || (s.id + 1) || ' is missing from the history'
FROM (SELECT 0 AS id UNION ALL SELECT id FROM steps) AS s
WHERE s.id + 1 < (SELECT step FROM _head)
  AND NOT EXISTS (SELECT 1 FROM steps WHERE id = s.id + 1)
UNION ALL
SELECT 'step ' || id || ' is outside the history'
FROM steps
WHERE id < 1 OR id >= (SELECT step FROM _head)
UNION ALL
SELECT 'step ' || s.id || ' refers to a step that does not come before it'
FROM steps AS s
WHERE s.parent >= s.id OR s.command > s.id OR s._same_as >= s.id OR s._redo >= s.id
UNION ALL
SELECT 'step ' || s.id || ' does not have the state of step ' || s._same_as
FROM steps AS s
CROSS JOIN steps AS original ON original.id = s._same_as
WHERE s._checksum <> original._checksum
UNION ALL
SELECT 'the head of session ''' || name || ''' is not one of its steps'
FROM _sessions
WHERE head IS NOT NULL
  AND NOT EXISTS (SELECT 1 FROM steps
                  WHERE id = head AND session = _sessions.name AND outcome = 'ok')
UNION ALL
SELECT 'the current session does not end with the last step'
WHERE (SELECT count(*) FROM _head) <> 1
   OR NOT EXISTS (SELECT 1
                  FROM sessions
                  WHERE is_current AND head IS (SELECT max(id) FROM steps WHERE outcome = 'ok'));

-- name: head_checksum
SELECT checksum
FROM _head;

-- name: checksums
SELECT id, _checksum, id IN (SELECT step FROM _imports)
FROM steps
ORDER BY id DESC;

-- name: record_under(step)
UPDATE _head
SET step = :step;
