-- name: items(record)
-- The values of a record's fields: one for a scalar, and one for each member of a list or a dag.
WITH fields AS MATERIALIZED (
    SELECT field.key, field.type, field.value,
           iif(field.type = 'object', field.value ->> 'kind' = 'dag', FALSE) AS is_dag
    FROM records, json_each(records.body) AS field
    WHERE records.name = :record AND field.type != 'null'
      AND field.key NOT IN ('description', '!fields', 'methods', 'builders')
)
SELECT key, NULL, iif(type = 'object', value ->> 'def', value), type = 'object', 0 AS position
FROM fields
WHERE type != 'array' AND NOT is_dag
UNION ALL
SELECT fields.key, NULL, iif(member.type = 'object', member.value ->> 'def', member.value),
       member.type = 'object', member.key
FROM fields, json_each(iif(fields.type = 'array', fields.value, NULL)) AS member
UNION ALL
SELECT fields.key, argument.value ->> 1,
       coalesce(argument.value ->> '$[0].def', argument.value ->> 0),
       argument.value ->> '$[0].def' IS NOT NULL, argument.key
FROM fields, json_each(iif(is_dag, fields.value, NULL), '$.args') AS argument
ORDER BY position;

-- name: record_of_class(class, path, dialect)
-- As in C++, a name is looked for from the dialect's own namespace outward. Failing that, the end
-- of just one class's path will do, as C++ may be `using` its namespace.
WITH candidates AS (
    SELECT record,
           substr(home.namespace || '::', 1, length(path) - length(ltrim(:path, ':')))
               = substr(path, 1, length(path) - length(ltrim(:path, ':'))) AS is_in_scope,
           path
    FROM definitions
    LEFT JOIN (SELECT namespace FROM namespaces WHERE dialect = :dialect LIMIT 1) AS home
    WHERE class = :class
      AND substr(path, -length(ltrim(:path, ':')) - 2) = '::' || ltrim(:path, ':')
)
SELECT record
FROM candidates
WHERE is_in_scope OR (:path != :class AND (SELECT count(*) FROM candidates) = 1)
ORDER BY length(path) DESC
LIMIT 1;
