-- name: spell_deletes
-- Without a WHERE, SQLite would write even to a table that is empty.
SELECT group_concat(printf('DELETE FROM main."%w" WHERE true', name), ';')
FROM main.sqlite_schema
WHERE type = 'table' AND name NOT IN (
    'sqlite_stat1', 'sqlite_stat4', '_schema_objects', '_head', '_dialects', '_descriptions',
    '_op_traits', '_op_info', '_operand_segments', '_loop_info', '_bound_info'
);

-- name: journal_in_memory
-- Writing and truncating a journal file would take most of a small job's time. This comes too late
-- once a temporary database has opened one.
PRAGMA journal_mode = MEMORY;

-- name: clear
{deletes};

UPDATE _head SET step = 1, session = 'main', checksum = 0;

INSERT INTO _sessions (name) VALUES ('main');

-- name: spell_drops
-- The tables of handles are named like %0.1.
SELECT group_concat(printf('DROP %s temp."%w"', type, name), ';')
FROM temp.sqlite_schema
WHERE type IN ('table', 'view')
  AND name NOT GLOB '_*' AND name NOT GLOB '%[0-9].*' AND name NOT GLOB 'sqlite_*';
