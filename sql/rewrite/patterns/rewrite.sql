-- name: results(op)
SELECT id, type
FROM "values"
WHERE op = :op
ORDER BY idx;

-- name: operands_from(op, first)
SELECT v.id, v.type
FROM uses AS u
CROSS JOIN "values" AS v ON v.id = u.value
WHERE u.op = :op AND u.idx >= :first
ORDER BY u.idx;

-- name: has_blocks(op)
SELECT EXISTS (SELECT 1 FROM regions WHERE op = :op)
    OR EXISTS (SELECT 1 FROM successors WHERE op = :op);

-- name: values_used(ops)
SELECT u.value
FROM _rows(:ops) AS asked
CROSS JOIN ops AS o ON o.id = asked.c0
CROSS JOIN ops AS inside ON inside.pre BETWEEN o.pre AND o.post
CROSS JOIN uses AS u ON u.op = inside.id;

-- name: dead_producers(values)
-- Of the values, or of what has replaced them.
WITH unused (op) AS MATERIALIZED (
    SELECT DISTINCT v.op
    FROM _rows(:values) AS lost
    LEFT JOIN _replaced_values AS replaced ON replaced.old = lost.c0
    CROSS JOIN "values" AS v ON v.id = coalesce(replaced.new, lost.c0)
    WHERE NOT EXISTS (SELECT 1 FROM uses WHERE value = coalesce(replaced.new, lost.c0))
)
SELECT o.id
FROM unused
CROSS JOIN ops AS o ON o.id = unused.op
WHERE NOT EXISTS (
    SELECT 1
    FROM "values" AS v
    CROSS JOIN uses AS u ON u.value = v.id
    WHERE v.op = o.id
) AND NOT EXISTS (
    SELECT 1
    FROM ops AS inside
    CROSS JOIN _op_effects AS e ON e.op = inside.id
    WHERE inside.pre BETWEEN o.pre AND o.post
      AND (e.effects NOT IN ('none', 'read', 'allocate', 'copy') OR e.is_terminator AND e.op = o.id)
);

-- name: parents(ops)
SELECT DISTINCT o.parent
FROM _rows(:ops) AS asked
CROSS JOIN ops AS o ON o.id = asked.c0;

-- name: span(ops)
SELECT min(o.pre), max(o.post)
FROM _rows(:ops) AS asked
CROSS JOIN ops AS o ON o.id = asked.c0;
