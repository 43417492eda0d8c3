-- name: has_dialect
SELECT EXISTS (SELECT 1 FROM dialects WHERE is_given)
    OR EXISTS (SELECT 1 FROM versions) AND NOT EXISTS (SELECT 1 FROM files WHERE failure IS NOT NULL);

-- name: table
SELECT dialects.name, count(ops.name), coalesce(sum(NOT ops.is_held), 0),
       coalesce(sum(ops.is_held), 0),
       CASE WHEN NOT is_given THEN 'only what the files include'
            WHEN is_built_in THEN 'replaces the built-in one' END
FROM dialects
LEFT JOIN entries AS ops ON ops.dialect = dialects.name AND ops.kind = 'op'
WHERE is_written
GROUP BY dialects.name
ORDER BY dialects.name;

-- name: remarks(folder)
-- The lines under the table.
WITH skipped AS (SELECT path, failure FROM files WHERE failure IS NOT NULL AND NOT is_included)
SELECT 'written to ' || :folder
WHERE EXISTS (SELECT 1 FROM dialects WHERE is_written)
UNION ALL
SELECT 'built in, so skipped without --replace-built-in: ' || group_concat(name, ', ')
FROM (SELECT name FROM dialects WHERE is_given AND stays_built_in ORDER BY name)
HAVING count(*)
UNION ALL
SELECT 'skipped ' || count(*) || iif(count(*) = 1, ' file that does', ' files that do')
           || ' not load alone:'
FROM skipped
HAVING count(*)
UNION ALL
SELECT * FROM (SELECT '  ' || path || ': ' || failure FROM skipped ORDER BY path);
