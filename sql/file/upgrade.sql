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
