-- name: command_of(step)
-- The first step of the command that a step was part of, and the step before that command.
SELECT first.id, first.parent
FROM steps AS s
CROSS JOIN steps AS first ON first.id = s.command
WHERE s.id = :step;

-- name: first_undone(step)
-- The first step that an undo from this one took back, with which its detail begins.
SELECT CAST(detail AS INTEGER)
FROM steps
WHERE id > :step AND kind = 'undo' AND _redo = :step
ORDER BY id
LIMIT 1;

-- name: last_detour(from, to)
-- The last step of a range that came back to a state in it, and the first that had that state.
SELECT back.id,
       iif(back._same_as >= :to, back._same_as,
           (SELECT min(id) FROM steps WHERE _same_as = back._same_as AND id >= :to)) AS first
FROM steps AS back
WHERE back.id > :to AND back.id <= :from AND +back._same_as IS NOT NULL AND first < back.id
ORDER BY back.id DESC
LIMIT 1;

-- name: only_edit(from, to)
-- The one step of a range that changed ops, and how many it erased, created, modified and moved. NULL
-- if there are several, or if any step imported or came back to an earlier state.
SELECT iif(count(*) = 1 AND max(_same_as) IS NULL AND max(id IN (SELECT step FROM _imports)) = 0,
           max(id), NULL),
       max(ops_erased), max(ops_created), max(ops_modified), max(ops_moved)
FROM steps
WHERE id > :to AND id <= :from
  AND (ops_created + ops_erased + ops_modified + ops_moved > 0 OR _same_as IS NOT NULL);

-- name: reverse_changes(step)
INSERT OR FAIL INTO _changes (step, op, change)
SELECT (SELECT step FROM _head), op,
       CASE change WHEN 'created' THEN 'erased' WHEN 'erased' THEN 'created' ELSE change END
FROM _changes
WHERE step = :step;

DELETE FROM _moved;

-- name: step_name(step)
SELECT name
FROM steps
WHERE id = :step;

-- name: has_same_checksum(step, other)
SELECT (SELECT _checksum FROM steps WHERE id = :step)
     = (SELECT _checksum FROM steps WHERE id = :other);

-- name: session_exists(name)
SELECT count(*)
FROM _sessions
WHERE name = :name;

-- name: current_session
SELECT session
FROM _head;

-- name: is_current(name)
SELECT session = :name
FROM _head;

-- name: add_session(name, head)
INSERT INTO _sessions (name, head)
VALUES (:name, :head);

-- name: enter_session(name)
UPDATE _head
SET session = :name;

-- name: drop_session(name)
DELETE FROM _sessions
WHERE name = :name;
