-- name: has_no_schema
SELECT NOT EXISTS (SELECT 1 FROM sqlite_schema);

-- name: widen_pages
-- For a temporary database. Large pages speed up an import and an export; what they cost is the
-- syncing of a small edit.
PRAGMA main.page_size = 16384;
PRAGMA temp.page_size = 4096;

-- name: journal_on_disk
PRAGMA journal_mode = DELETE;

-- name: has_steps
SELECT EXISTS (SELECT 1 FROM steps);

-- name: drop_journal
-- For a transaction that has nothing to lose. On an empty file even a lock would start a journal.
PRAGMA journal_mode = MEMORY;

