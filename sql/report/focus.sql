-- name: function_ops(name, outer, root)
WITH RECURSIVE
names (op, scope, name) AS MATERIALIZED (
    SELECT op, scope, name FROM symbols
    UNION
    SELECT op, scope, name FROM _old_symbols WHERE existed
),
erased AS MATERIALIZED (
    SELECT old.step, old.op, old.scope, old.name
    FROM _old_symbols AS old
    CROSS JOIN _changes AS c ON c.step = old.step AND c.op = old.op AND c.change = 'erased'
),
-- A step replaced a symbol if it made one of the same name in its place, or one derived from it.
replacements (old, new) AS MATERIALIZED (
    SELECT erased.op, names.op
    FROM names
    JOIN erased ON erased.name = names.name AND erased.scope = names.scope
    CROSS JOIN _changes AS c ON c.step = erased.step AND c.op = names.op AND c.change = 'created'
    UNION
    SELECT l.origin, l.op
    FROM names
    CROSS JOIN lineage AS l ON l.op = names.op
    CROSS JOIN _old_symbols AS old ON old.step = l.step AND old.op = l.origin
    CROSS JOIN _changes AS c ON c.step = l.step AND c.op = l.origin AND c.change = 'erased'
),
named (op) AS MATERIALIZED (
    SELECT op
    FROM names
    WHERE name = :name
      AND (:outer IS NULL OR scope IN (SELECT op FROM names WHERE name = :outer))
      AND (:root = 0 OR :root = (SELECT unit FROM op_history WHERE op = names.op))
),
earlier (op) AS (
    SELECT op FROM named
    UNION
    SELECT r.old FROM earlier JOIN replacements AS r ON r.new = earlier.op
),
later (op) AS (
    SELECT op FROM named
    UNION
    SELECT r.new FROM later JOIN replacements AS r ON r.old = later.op
)
SELECT op FROM earlier
UNION
SELECT op FROM later
ORDER BY op;

-- name: op_and_ancestors(op)
WITH RECURSIVE outwards (id) AS (
    SELECT :op
    UNION
    SELECT (SELECT parent FROM _every_op WHERE id = outwards.id)
    FROM outwards
)
SELECT id
FROM outwards
WHERE id IS NOT NULL;
