-- name: is_wal
SELECT journal_mode = 'wal'
FROM pragma_journal_mode;

-- name: configure_copy
PRAGMA main.journal_mode = MEMORY;

-- name: begin_reading
-- Takes the read lock and keeps it, without the cost of parsing the schema.
BEGIN;
PRAGMA schema_version;
