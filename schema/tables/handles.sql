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

-- What it takes, besides its text, to replay the step of an op directly in a script's entry.
CREATE TABLE _replays (
    step INTEGER PRIMARY KEY,       -- the step
    root_type TEXT NOT NULL,        -- the type that %root had
    consumes_root INTEGER NOT NULL, -- 1 if it invalidated the handles to the unit's root
    new_root INTEGER,               -- which of its results then held that root, if one did
    was_silenced INTEGER NOT NULL,  -- 1 if it failed, and the entry went on all the same
    symbols TEXT NOT NULL           -- the named sequences that it refers to, directly or not
);

-- What a replay needs to know of a few steps.
CREATE TABLE _replay_notes (
    step INTEGER PRIMARY KEY, -- the step
    typed TEXT,               -- its op, with the syntax that only the opt tool reads as attributes
    temp_table TEXT           -- one that its SQL read, and that no script has
);

-- The aliases and named sequences that bare ops defined, for those of later commands.
CREATE TABLE _definitions (
    name TEXT NOT NULL,    -- with its !, # or @
    step INTEGER NOT NULL, -- the last step of the command that defined it
    text TEXT NOT NULL,    -- the type, the attribute or the op
    PRIMARY KEY (name, step)
) WITHOUT ROWID;
