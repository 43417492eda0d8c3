-- The public tables and views, with their columns.

WITH relations (name) AS (
    SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'
)
SELECT r.name,
       (SELECT group_concat(name, ' ') FROM pragma_table_info(r.name) WHERE name NOT GLOB '_*')
           AS columns
FROM relations AS r
WHERE r.name NOT GLOB '_*'
ORDER BY r.name;
