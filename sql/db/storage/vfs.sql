-- name: recover
-- Any read plays back a journal that has been left behind.
PRAGMA main.schema_version;
