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
    table_name,    -- the temp table that holds them in `irdb sql` and the shell: h_NAME, with ~1,
                   -- ~2, ... after names that differ only in case, which SQL would not tell apart
    invalidated_by -- the step that invalidated it; NULL while it can be used
) AS
SELECT h.name, h.kind, h.type, l.size,
       'h_' || h.name || iif(count(*) OVER alike > 1, '~' || row_number() OVER alike, ''),
       h.invalidated_by
FROM _handles AS h
JOIN _handle_lists AS l ON l.id = h.list
WINDOW alike AS (PARTITION BY lower(h.name) ORDER BY h.name
                 ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING);

-- What it takes, besides its text, to replay the step of an op directly in a script's entry.
CREATE TABLE _replays (
    step INTEGER PRIMARY KEY,       -- the step
    root_type TEXT NOT NULL,        -- the type that %root had
    consumes_root INTEGER NOT NULL, -- 1 if it invalidated the handles to the unit's root
    new_root INTEGER,               -- which of its results then held that root, if one did
    was_silenced INTEGER NOT NULL,  -- 1 if it failed, and the entry went on all the same
    symbols TEXT NOT NULL           -- the named sequences that it refers to, directly or not
);
