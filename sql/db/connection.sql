-- name: configure
-- A rollback journal, not WAL, which leaves side files and fails in a read-only folder.
PRAGMA synchronous = FULL;
PRAGMA secure_delete = OFF;

-- name: size_caches
-- They bound the memory of the largest jobs, sorting included.
PRAGMA cache_size = -32768;
PRAGMA temp.cache_size = -16384;
PRAGMA threads = 0;

-- name: shrink_cache
PRAGMA cache_size = -1024;

-- name: widen_cache
PRAGMA cache_size = -73728;

-- name: has_temp_objects
SELECT EXISTS (SELECT 1 FROM temp.sqlite_schema);

-- name: stored_names
SELECT lower(name)
FROM main.sqlite_schema;
