-- name: application
PRAGMA application_id;

-- name: format
PRAGMA user_version;

-- name: has_schema
SELECT EXISTS (SELECT 1 FROM sqlite_schema);

-- name: schema_changes
-- SQLite counts every change to the schema.
PRAGMA schema_version;

-- name: stamp
-- 'irdb' in ASCII, and the format version, as src/file/upgrade.c expects them.
PRAGMA application_id = 0x69726462;
PRAGMA user_version = 2;

-- name: has_statistics
SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'sqlite_stat1');

-- name: is_analyzed
-- Whether some statistics of irdb's tables are not those of schema/tables/statistics.sql.
SELECT count(*) = 0 OR max(CAST(stat AS INTEGER) % 1000000 != 0)
FROM sqlite_stat1
WHERE tbl IN (SELECT name FROM _schema_objects WHERE type = 'table');
