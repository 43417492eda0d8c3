-- Views of the history.

-- Every op that has ever been in the IR, in any session. One that is gone is as it last was.
CREATE VIEW _every_op (
    id,         -- as in ops
    name,       -- as in ops
    is_present, -- 1 if it is in ops now
    parent,     -- as in ops
    _attrs,     -- as in ops
    _location,  -- as in ops
    _line,      -- as in ops
    _col        -- as in ops
) AS
SELECT id, name, 1, parent, _attrs, _location, _line, _col
FROM ops
UNION ALL
SELECT old.id, old.name, 0, old.parent, old._attrs, old._location, old._line, old._col
FROM _old_ops AS old
WHERE old.existed
  AND NOT EXISTS (SELECT 1 FROM ops WHERE id = old.id)
  AND NOT EXISTS (SELECT 1 FROM _old_ops WHERE existed AND id = old.id AND step > old.step);

-- Each row that ops has had. It was there from the `until` of the op's row before, or else from the
-- op's creation. While an op was gone, its row has nothing but `id` and `until`.
CREATE VIEW _op_versions (
    id,        -- as in ops
    until,     -- the step that changed the row; above every step if none has yet
    name,      -- as in ops
    pre,       -- as in ops
    post,      -- as in ops
    _location, -- as in ops
    _line,     -- as in ops
    _col       -- as in ops
) AS
SELECT id, +step, name, pre, post, _location, _line, _col
FROM _old_ops
UNION ALL
SELECT id, 1 << 62, name, pre, post, _location, _line, _col
FROM ops;

-- Every op that has ever been in the IR, in any session. One that is gone is as it last was.
CREATE VIEW op_history (
    op,      -- the op
    name,    -- with its dialect
    unit,    -- the root op of its unit, as in units
    created, -- the step that made it
    erased,  -- the step that erased it; NULL if it is in the IR now. If no step that led to the
             -- present IR did, it is the last undo, fork or switch that took it away
    place    -- 'file:line:col'; NULL if its location names no file
) AS
SELECT o.id, o.name, (
    WITH RECURSIVE outwards (id, parent) AS (
        SELECT o.id, o.parent
        UNION
        SELECT outwards.parent, (SELECT parent FROM _every_op WHERE id = outwards.parent)
        FROM outwards
        WHERE outwards.parent IS NOT NULL
    )
    SELECT id FROM outwards WHERE parent IS NULL
), (
    SELECT id FROM steps WHERE _last_op >= o.id ORDER BY _last_op, id LIMIT 1
), iif(o.is_present, NULL, (
    SELECT old.step
    FROM _old_ops AS old
    WHERE old.existed AND old.id = o.id
    ORDER BY EXISTS (SELECT 1 FROM _changes WHERE step = old.step AND op = old.id AND change = 'erased')
             AND old.step IN _effective_steps DESC,
             old.step DESC
    LIMIT 1
)), (SELECT value FROM _attributes WHERE id = o._location) || ':' || o._line || ':' || o._col
FROM _every_op AS o;

-- Each place in the location of each op of op_history, through call sites, names and fusions.
CREATE VIEW frames (
    op,    -- the op
    depth, -- 0 for the innermost callee, 1 for its caller, and so on; fused places share a depth
    file,  -- as the location names it
    line,  -- from 1
    col    -- from 1
) AS
SELECT o.id, 0, a.value, o._line, o._col
FROM _every_op AS o
CROSS JOIN _attributes AS a ON a.id = o._location
WHERE o._line IS NOT NULL
UNION ALL
SELECT o.id, +f.depth, f.file, f.line, f.col
FROM _every_op AS o
CROSS JOIN _attributes AS a ON a.id = o._location AND a.kind = 'location'
CROSS JOIN _frames AS f ON f.stack = a.stack;

-- The name of each op's unit, even if either is gone.
CREATE VIEW _op_units (
    op,  -- as in op_history
    name -- as in units
) AS
SELECT h.op, coalesce((SELECT name FROM units WHERE root = h.unit),
                      (SELECT name FROM _old_units WHERE existed AND root = h.unit))
FROM op_history AS h;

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

-- The steps of the current session: its line, which may begin in another session, and its own
-- failures.
CREATE VIEW _session_steps (
    id -- the step
) AS
WITH RECURSIVE line (id) AS (
    SELECT head
    FROM sessions
    WHERE is_current
    UNION ALL
    SELECT s.parent
    FROM line
    CROSS JOIN steps AS s ON s.id = line.id
    WHERE s.parent < s.id
)
SELECT id
FROM steps
WHERE id IN line
   OR (outcome <> 'ok' AND session = (SELECT session FROM _head)
       AND (parent IS NULL OR parent IN line));

-- The steps whose work is in the present IR: none that was undone, and no undo, redo or switch.
CREATE VIEW _effective_steps (
    id -- the step
) AS
WITH RECURSIVE line (id) AS (
    SELECT coalesce(head._same_as, head.id)
    FROM sessions
    CROSS JOIN steps AS head ON head.id = sessions.head
    WHERE is_current
    UNION ALL
    SELECT coalesce(parent._same_as, parent.id)
    FROM line
    CROSS JOIN steps AS s ON s.id = line.id
    CROSS JOIN steps AS parent ON parent.id = s.parent
    WHERE coalesce(parent._same_as, parent.id) < s.id
)
SELECT id
FROM line;

-- The named lines of steps.
CREATE VIEW sessions (
    name,      -- the first is 'main'
    head,      -- its latest step that succeeded
    is_current -- 1 for the one that the tables show
) AS
SELECT name, head, name = (SELECT session FROM _head)
FROM _sessions;
