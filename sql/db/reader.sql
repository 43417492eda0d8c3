-- name: has_wal
SELECT journal_mode = 'wal'
FROM pragma_journal_mode;
