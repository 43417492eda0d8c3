-- The words that the shell completes.

WITH relations (name) AS (
    SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'
    UNION
    SELECT name FROM sqlite_temp_schema WHERE type IN ('table', 'view')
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
    SELECT name FROM ops
)
SELECT name FROM names WHERE name NOT GLOB '_*';
