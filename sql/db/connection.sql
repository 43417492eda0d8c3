-- name: configure
-- A rollback journal, not WAL, which leaves side files and fails in a read-only folder. The caches
-- bound the memory of the largest jobs, sorting included.
PRAGMA synchronous = FULL;
PRAGMA secure_delete = OFF;
PRAGMA cache_size = -32768;
PRAGMA temp.cache_size = -16384;

-- name: stored_names
SELECT lower(name)
FROM main.sqlite_schema;
