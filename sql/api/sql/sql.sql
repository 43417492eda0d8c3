-- What a mistyped name may have been meant as.

-- name: table_names
SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB '_*'
UNION ALL
SELECT name FROM sqlite_temp_schema WHERE type IN ('table', 'view') AND name NOT GLOB '_*'
UNION ALL
SELECT table_name FROM handles;

-- name: column_names(statement)
-- Those of the tables that the statement mentions.
WITH relations (name) AS (
    SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')
    UNION
    SELECT name FROM sqlite_temp_schema WHERE type IN ('table', 'view')
)
SELECT c.name
FROM relations AS r
CROSS JOIN pragma_table_info(r.name) AS c
WHERE instr(lower(:statement), lower(r.name)) AND r.name NOT GLOB '_*' AND c.name NOT GLOB '_*';

-- name: function_names
SELECT name FROM pragma_function_list;
