-- The history. Steps are numbered in the order in which they happened, whatever their session.
-- For each row that a step touches, a trigger keeps the row as it was in an _old_ table. The state
-- after step N is therefore today's tables, with the earliest old row of every later step put back.
-- Undo and switch do just that, as steps of their own, so nothing is ever taken out of the history.

-- Where the history stands. It has one row.
CREATE TABLE _head (
    step INTEGER NOT NULL,    -- the id of the next step, which changes are being recorded under
    session TEXT NOT NULL,    -- the session that the tables show
    checksum INTEGER NOT NULL -- of the tracked tables after the last step
);
INSERT INTO _head VALUES (1, 'main', 0);

-- The sessions that have not been dropped.
CREATE TABLE _sessions (
    name TEXT PRIMARY KEY, -- as the user gave it
    head INTEGER           -- its latest step that succeeded
) WITHOUT ROWID;
INSERT INTO _sessions VALUES ('main', NULL);

-- Everything that was done or attempted.
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,    -- in the order in which the steps happened
    parent INTEGER,            -- the step before it in its session; NULL for the first
    session TEXT NOT NULL,     -- the session that it was made in
    kind TEXT NOT NULL,        -- 'import', 'transform', 'pass', 'pattern', 'sql', 'external',
                               -- 'undo', 'redo', 'restore', 'fork', 'switch', 'drop', 'reread' or
                               -- 'define'
    name TEXT NOT NULL,        -- that of a transform op, a pass's flag or a pattern; else the kind
    source TEXT,               -- file:line:col of the transform op, or the file imported
    engine TEXT NOT NULL,      -- 'sql', or the opt tool and its version
    outcome TEXT NOT NULL,     -- 'ok' or 'failed'
    time TEXT NOT NULL,        -- when it ended, in UTC, as ISO 8601
    user TEXT NOT NULL,        -- the login name of whoever ran it
    command INTEGER NOT NULL,  -- the first step of the command that it was part of
    unit INTEGER,              -- the root op of the unit that it worked on, if it was one
    detail TEXT,               -- what was run: the transform op, the SQL or the pass with options;
                               -- the steps undone, redone or restored; or the session named
    diagnostics TEXT,          -- what a failed attempt reported, or a pass log left unsure
    inferred INTEGER NOT NULL, -- 1 if its changes were worked out from a pass log
    ops_created INTEGER NOT NULL,  -- how many ops it created
    ops_erased INTEGER NOT NULL,   -- how many ops it erased
    ops_modified INTEGER NOT NULL, -- how many ops it modified
    ops_moved INTEGER NOT NULL,    -- how many ops it moved
    _same_as INTEGER,          -- of an undo, redo, fork, switch or drop: whose state it has
    _redo INTEGER,             -- the step whose state a redo would now bring back
    _last_op INTEGER NOT NULL, -- the highest op id given out by its end
    _checksum INTEGER NOT NULL -- of the tracked tables after it
);
CREATE INDEX _steps_by_last_op ON steps (_last_op);
CREATE INDEX _steps_by_state ON steps (_same_as) WHERE _same_as IS NOT NULL;

-- An import keeps no old rows and no _changes: all the ids in these ranges are new.
CREATE TABLE _imports (
    step INTEGER PRIMARY KEY,     -- the import
    first_op INTEGER NOT NULL,    -- the lowest op id
    last_op INTEGER NOT NULL,     -- the highest op id
    first_value INTEGER NOT NULL, -- the lowest value id
    last_value INTEGER NOT NULL,  -- the highest value id
    first_block INTEGER NOT NULL, -- the lowest block id
    last_block INTEGER NOT NULL   -- the highest block id
);

-- What each step but an import did to each op.
CREATE TABLE _changes (
    step INTEGER NOT NULL, -- the step
    op INTEGER NOT NULL,   -- the op
    change TEXT NOT NULL,  -- 'created', 'erased', 'modified' or 'moved'
    PRIMARY KEY (step, op, change)
) WITHOUT ROWID;

-- Where ops came from.
CREATE TABLE lineage (
    op INTEGER NOT NULL,     -- an op that a step created
    step INTEGER NOT NULL,   -- that step
    origin INTEGER NOT NULL, -- the op that it was cloned or derived from
    PRIMARY KEY (op, step, origin)
) WITHOUT ROWID;

-- The last modification of each op that has had one. It is tracked, so an undo takes it back.
CREATE TABLE _modified (
    op INTEGER PRIMARY KEY, -- the op
    at INTEGER NOT NULL     -- the step
);

-- The old rows. Each table has the step, whether the row existed before it, and then the columns
-- of the table that it is named after, key first. These definitions are what src/history/tracked.c
-- makes the triggers and the checksums from, so a column that a user adds is not tracked.
CREATE TABLE _old_ops (
    step INTEGER, existed INTEGER, id INTEGER, name TEXT, parent INTEGER, block INTEGER,
    pre INTEGER, post INTEGER, _attrs INTEGER, _location INTEGER, _line INTEGER, _col INTEGER,
    PRIMARY KEY (step, id)
) WITHOUT ROWID;
CREATE INDEX _old_ops_by_id ON _old_ops (id) WHERE existed;

CREATE TABLE _old_values (
    step INTEGER, existed INTEGER, id INTEGER, op INTEGER, block INTEGER, idx INTEGER,
    type INTEGER, _name TEXT, _location INTEGER, _line INTEGER, _col INTEGER,
    PRIMARY KEY (step, id)
) WITHOUT ROWID;

CREATE TABLE _old_uses (
    step INTEGER, existed INTEGER, op INTEGER, idx INTEGER, value INTEGER,
    PRIMARY KEY (step, op, idx)
) WITHOUT ROWID;

CREATE TABLE _old_regions (
    step INTEGER, existed INTEGER, id INTEGER, op INTEGER, idx INTEGER,
    PRIMARY KEY (step, id)
) WITHOUT ROWID;

CREATE TABLE _old_blocks (
    step INTEGER, existed INTEGER, id INTEGER, region INTEGER, idx INTEGER,
    PRIMARY KEY (step, id)
) WITHOUT ROWID;

CREATE TABLE _old_successors (
    step INTEGER, existed INTEGER, op INTEGER, idx INTEGER, block INTEGER,
    PRIMARY KEY (step, op, idx)
) WITHOUT ROWID;

CREATE TABLE _old_symbols (
    step INTEGER, existed INTEGER, op INTEGER, scope INTEGER, name TEXT, visibility TEXT,
    PRIMARY KEY (step, op)
) WITHOUT ROWID;

CREATE TABLE _old_units (
    step INTEGER, existed INTEGER, root INTEGER, name TEXT,
    PRIMARY KEY (step, root)
) WITHOUT ROWID;

CREATE TABLE _old_tolerated (
    step INTEGER, existed INTEGER, op INTEGER, rule TEXT,
    PRIMARY KEY (step, op, rule)
) WITHOUT ROWID;

CREATE TABLE _old_modified (
    step INTEGER, existed INTEGER, op INTEGER, at INTEGER,
    PRIMARY KEY (step, op)
) WITHOUT ROWID;

CREATE TABLE _old_handles (
    step INTEGER, existed INTEGER, name TEXT, kind TEXT, type TEXT, list INTEGER,
    invalidated_by INTEGER, invalidated_through INTEGER,
    PRIMARY KEY (step, name)
) WITHOUT ROWID;
