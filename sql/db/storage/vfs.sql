-- name: recover
-- Any read plays back a journal that has been left behind. One that was never synced needs no
-- playing back, and only a write removes it.
BEGIN IMMEDIATE;
CREATE TABLE main._never_kept (nothing_at_all);

-- name: end_recovery
ROLLBACK;
