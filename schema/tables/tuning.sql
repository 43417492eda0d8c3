-- What `irdb tune` has tried. Like the steps, it is never taken back.

-- A script that was run with one choice of params, on a session of its own.
CREATE TABLE _variants (
    id INTEGER PRIMARY KEY, -- in the order in which they were made
    start INTEGER NOT NULL, -- the first step that had the IR which it began with
    key INTEGER,            -- a hash of the unit, the params and the ops; NULL once it is stale
    params TEXT NOT NULL,   -- a JSON object
    session TEXT NOT NULL,  -- the fork
    step INTEGER NOT NULL,  -- the fork's last step
    error TEXT              -- why the script failed, if it did
);
CREATE INDEX _variants_by_key ON _variants (key);

-- A run of the user's command on a variant.
CREATE TABLE _runs (
    id INTEGER PRIMARY KEY,        -- in the order in which they were started
    variant INTEGER NOT NULL,      -- its row in _variants
    command TEXT NOT NULL,         -- only ever compared: nothing in a database is run
    value REAL,                    -- the measure; NULL if it failed
    is_wall_time INTEGER NOT NULL, -- 1 if the command printed no measure
    output TEXT NOT NULL,          -- the end of what it printed, less the measure
    error TEXT,                    -- how it failed, if it did
    timeout REAL                   -- the seconds after which it was stopped, if it was
);
CREATE INDEX _runs_by_variant ON _runs (variant);
