-- Views of the history.

-- Every op that has ever been in the IR, in any session. One that is gone is as it last was.
CREATE VIEW _every_op (
    id,         -- as in ops
    name,       -- as in ops
    is_present, -- 1 if it is in ops now
    _attrs,     -- as in ops
    _location,  -- as in ops
    _line,      -- as in ops
    _col        -- as in ops
) AS
SELECT id, name, 1, _attrs, _location, _line, _col
FROM ops
UNION ALL
SELECT old.id, old.name, 0, old._attrs, old._location, old._line, old._col
FROM _old_ops AS old
WHERE old.existed
  AND NOT EXISTS (SELECT 1 FROM ops WHERE id = old.id)
  AND NOT EXISTS (SELECT 1 FROM _old_ops WHERE existed AND id = old.id AND step > old.step);

-- What each step did to each op. An op that is both modified and moved has two rows.
CREATE VIEW changes (
    step,  -- the step
    op,    -- the op
    change -- 'created', 'erased', 'modified' (name, attributes, operands, result types, block
           -- arguments or successors) or 'moved' (the ops inside it are not listed)
) AS
SELECT s.id, c.op, c.change
FROM steps AS s
JOIN _changes AS c ON c.step = s.id
UNION ALL
SELECT i.step, o.id, 'created'
FROM _imports AS i
CROSS JOIN _every_op AS o ON o.id BETWEEN i.first_op AND i.last_op;

-- Which steps are responsible for each op now in the IR.
CREATE VIEW blame (
    op,      -- the op
    created, -- the step that made it
    modified -- the last step that modified it; NULL if none has
) AS
SELECT o.id,
       (SELECT id FROM steps WHERE _last_op >= o.id ORDER BY _last_op, id LIMIT 1),
       (SELECT at FROM _modified WHERE op = o.id)
FROM ops AS o;

-- The steps, each with what to call it in a list: 'transform.loop.outline', or 'undo 3-5'.
CREATE VIEW _titled_steps AS
SELECT *,
       iif(kind IN ('undo', 'redo', 'restore', 'fork', 'switch', 'drop'), name || ' ' || detail, name)
           AS _title
FROM steps;

-- The named lines of steps.
CREATE VIEW sessions (
    name,      -- the first is 'main'
    head,      -- its latest step that succeeded
    is_current -- 1 for the one that the tables show
) AS
SELECT name, head, name = (SELECT session FROM _head)
FROM _sessions;
