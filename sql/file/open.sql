-- name: has_no_schema
SELECT NOT EXISTS (SELECT 1 FROM sqlite_schema);

-- name: widen_pages
-- For a temporary database. Large pages speed up an import and an export; what they cost is the
-- syncing of a small edit.
PRAGMA main.page_size = 16384;
PRAGMA temp.page_size = 4096;

-- name: has_steps
SELECT EXISTS (SELECT 1 FROM steps);

-- name: drop_journal
-- For a transaction that only holds the lock. On an empty file even that would start a journal.
PRAGMA journal_mode = MEMORY;

