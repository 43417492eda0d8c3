-- Named handles. They are tracked like the IR, so undo and switch bring them back too.

CREATE TABLE _handles (
    name TEXT PRIMARY KEY,      -- without the %
    kind TEXT NOT NULL,         -- 'op', 'value' or 'param'
    type TEXT NOT NULL,         -- its transform type
    list INTEGER NOT NULL,      -- its row in _handle_lists
    invalidated_by INTEGER,     -- the step that consumed it, or consumed something around it
    invalidated_through INTEGER -- the payload op that that step consumed
) WITHOUT ROWID;

-- What handles hold. A list never changes: a handle that does gets a new one.
CREATE TABLE _handle_lists (
    id INTEGER PRIMARY KEY, -- what _handles.list refers to
    size INTEGER NOT NULL,  -- the number of items
    items TEXT NOT NULL     -- a JSON array of op ids, value ids or the text of attributes
);

-- The handles of the current session.
CREATE VIEW handles (
    name,          -- without the %
    kind,          -- 'op', 'value' or 'param'
    type,          -- its transform type, such as '!transform.any_op'
    size,          -- how many things it holds
    table_name,    -- the temp table that holds them in `irdb sql` and the shell
    invalidated_by -- the step that invalidated it; NULL while it can be used
) AS
SELECT h.name, h.kind, h.type, l.size, 'h_' || h.name, h.invalidated_by
FROM _handles AS h
JOIN _handle_lists AS l ON l.id = h.list;
