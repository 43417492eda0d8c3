-- name: old_ops(ops)
-- An op made in this same step may never reach the history, so its own origin stands for it.
SELECT _scan(asked.rowid, o.id, o.parent, o.block, o.pre, o.post, o._location, o._line, o._col,
             coalesce(made.origin, o.id))
FROM _rows(:ops) AS asked
CROSS JOIN ops AS o ON o.id = asked.c0
LEFT JOIN lineage AS made ON made.op = o.id AND made.step = (SELECT step FROM _head);

-- name: add_lineage(pairs)
INSERT OR IGNORE INTO lineage (op, step, origin)
SELECT c0, (SELECT step FROM _head), c1
FROM _rows(:pairs);

-- name: dead_producers(values)
-- Of the values, or of what has replaced them.
WITH unused (op) AS MATERIALIZED (
    SELECT DISTINCT v.op
    FROM _rows(:values) AS lost
    LEFT JOIN _replaced_values AS replaced ON replaced.old = lost.c0
    CROSS JOIN "values" AS v ON v.id = coalesce(replaced.new, lost.c0)
    WHERE NOT EXISTS (SELECT 1 FROM uses WHERE value = coalesce(replaced.new, lost.c0))
)
SELECT _scan(o.id)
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

-- name: uses_within(ops)
SELECT _scan(u.op, u.value)
FROM _rows(:ops) AS asked
CROSS JOIN ops AS o ON o.id = asked.c0
CROSS JOIN ops AS inside ON inside.pre BETWEEN o.pre AND o.post
CROSS JOIN uses AS u ON u.op = inside.id;
