-- name: take_id
UPDATE OR FAIL _head
SET step = step + 1;

-- name: last_op
SELECT op
FROM _last_ids;

-- name: modified_at(op)
SELECT at
FROM _modified
WHERE op = :op;

-- name: record_all(steps, user, command, last_op, last, checksum)
-- As `record` in step.sql would, one after another. The steps have consecutive ids.
INSERT OR FAIL INTO steps (id, parent, session, kind, name, source, engine, outcome, time, user, command,
                           unit, detail, inferred, ops_created, ops_erased, ops_modified, ops_moved,
                           _last_op, _checksum)
SELECT c0,
       iif(s.rowid, c0 - 1, (SELECT head FROM _sessions WHERE name = (SELECT session FROM _head))),
       (SELECT session FROM _head), c1, c2, iif(c4, c3 || ':' || c4 || ':' || c5, c3), 'sql', 'ok',
       strftime('%Y-%m-%dT%H:%M:%SZ', c6, 'unixepoch'), :user, :command, c7, c8, 0, 0, 0, 1, 0,
       :last_op, c9
FROM _rows(:steps) AS s;

UPDATE OR FAIL _sessions
SET head = :last
WHERE name = (SELECT session FROM _head);

UPDATE OR FAIL _head
SET checksum = :checksum;

-- name: record_changes(changes)
-- With the triggers muted, as they would keep the old rows under the wrong step.
INSERT OR FAIL INTO _changes (step, op, change)
SELECT c0, c1, 'modified'
FROM _rows(:changes);

INSERT OR FAIL INTO _old_modified (step, existed, op, at)
SELECT c0, c2 <> 0, c1, nullif(c2, 0)
FROM _rows(:changes);

INSERT OR REPLACE INTO _modified (op, at)
SELECT c1, c0
FROM _rows(:changes);
