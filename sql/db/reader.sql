-- name: shrink_cache
-- It reads each page about once.
PRAGMA cache_size = -1024;
