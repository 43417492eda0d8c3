-- name: create_scratch
-- The .td files that were asked for.
CREATE TABLE files (
    real_path TEXT PRIMARY KEY,
    path TEXT NOT NULL,
    name TEXT NOT NULL,                     -- without its folder
    size INTEGER NOT NULL,
    is_waiting INTEGER NOT NULL DEFAULT TRUE,
    is_included INTEGER NOT NULL DEFAULT FALSE, -- by one that loaded
    failure TEXT                            -- why it does not load alone
);
CREATE INDEX files_by_name ON files (name);

-- These three hold the present dump.
CREATE TABLE records (name TEXT PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE namespaces (record TEXT PRIMARY KEY, dialect TEXT NOT NULL, namespace TEXT NOT NULL);
CREATE TABLE definitions (
    record TEXT PRIMARY KEY,
    kind TEXT NOT NULL,       -- 'Op', 'TypeDef', 'AttrDef', or a class of enums
    dialect TEXT,             -- NULL for an enum
    name TEXT,                -- in the IR, without the dialect's
    class TEXT NOT NULL,      -- in C++
    path TEXT NOT NULL,       -- the class with its namespaces
    is_given INTEGER NOT NULL -- it is in a file that was asked for, and not only in an included one
);
CREATE INDEX definitions_by_class ON definitions (class);

CREATE TABLE dialects (
    name TEXT PRIMARY KEY,
    lines TEXT NOT NULL,                     -- those under `dialect NAME`
    is_built_in INTEGER NOT NULL,            -- whole, and not as an overlay
    stays_built_in INTEGER NOT NULL,
    is_given INTEGER NOT NULL DEFAULT FALSE, -- one of its definitions is
    is_written INTEGER NOT NULL DEFAULT FALSE
);

-- The definitions of all dumps so far.
CREATE TABLE seen (
    dialect TEXT, kind TEXT, name TEXT, record TEXT, path TEXT,
    is_pending INTEGER NOT NULL DEFAULT TRUE,
    UNIQUE (dialect, kind, name)
);
CREATE INDEX pending ON seen (is_pending) WHERE is_pending;

-- The C++ classes of terminators that are in other files than the ops which they end.
CREATE TABLE deferred (class TEXT PRIMARY KEY);

-- The versions of each entry, from the fullest to the plainest.
CREATE TABLE versions (
    id INTEGER PRIMARY KEY,
    dialect TEXT, kind TEXT, name TEXT, lines TEXT,
    is_held INTEGER -- an op that has a custom syntax, but no format
);
CREATE INDEX versions_by_entry ON versions (dialect, kind, name);

CREATE VIEW entries AS
SELECT min(id) AS id, dialect, kind, name, lines, is_held
FROM versions
GROUP BY dialect, kind, name;

-- The entries that the catalog did not compile in the last round.
CREATE TABLE refusals (dialect TEXT, kind TEXT, name TEXT, key TEXT, message TEXT);
