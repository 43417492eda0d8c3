-- name: definition(name)
SELECT sql
FROM main.sqlite_schema
WHERE type = 'index' AND name = :name;

-- name: drop_indexes
-- Built afterwards, these take less time, and their full pages make the file 6% smaller.
DROP INDEX _ops_by_pre;
DROP INDEX _ops_by_name;
DROP INDEX _ops_by_block;
DROP INDEX _ops_by_parent;
DROP INDEX _values_by_op;
DROP INDEX _values_by_block;
DROP INDEX _uses_by_value;
DROP INDEX _regions_by_op;
DROP INDEX _blocks_by_region;

-- name: can_replace_uses
-- A user may have given it a column or an index.
SELECT NOT EXISTS (SELECT 1 FROM uses)
   AND (SELECT count(*) FROM pragma_table_xinfo('uses')) = 3
   AND (SELECT count(*) FROM pragma_index_list('uses')) = 1;

-- name: begin_sorting
-- SQLite's sorter makes runs as large as the cache. Short ones sort faster, in less memory, and
-- other threads can sort some while this one reads the next.
PRAGMA cache_size = -2048;
PRAGMA threads = 4;
