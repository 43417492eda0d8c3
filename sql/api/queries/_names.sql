-- The words that the shell completes.

WITH RECURSIVE
relations (name) AS (
    SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'
    UNION
    SELECT name FROM sqlite_temp_schema WHERE type IN ('table', 'view')
),
-- A look-up in the index for each name, where DISTINCT would read every op.
op_names (name) AS (
    SELECT min(name) FROM ops
    UNION ALL
    SELECT (SELECT min(name) FROM ops WHERE name > op_names.name)
    FROM op_names
    WHERE name IS NOT NULL
),
names (name) AS (
    SELECT name FROM relations
    UNION
    SELECT c.name
    FROM relations AS r
    CROSS JOIN pragma_table_info(r.name) AS c
    WHERE r.name NOT GLOB '_*'
    UNION
    SELECT table_name FROM handles
    UNION
    SELECT '%' || name FROM handles WHERE invalidated_by IS NULL
    UNION
    VALUES ('%root')
    UNION
    SELECT name FROM pragma_function_list WHERE name GLOB 'ir_*'
    UNION
    SELECT name FROM op_names
)
SELECT name FROM names WHERE name NOT GLOB '_*';
