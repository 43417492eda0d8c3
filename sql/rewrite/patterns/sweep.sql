-- name: unused_producers(values)
-- Of the values, or of what has replaced them.
SELECT _scan(o.id, o.name, v.id)
FROM _rows(:values) AS lost
LEFT JOIN _replaced_values AS replaced ON replaced.old = lost.c0
CROSS JOIN "values" AS v ON v.id = coalesce(replaced.new, lost.c0)
CROSS JOIN ops AS o ON o.id = v.op
WHERE NOT EXISTS (SELECT 1 FROM uses WHERE value = coalesce(replaced.new, lost.c0));

-- name: dead_ops(ops)
SELECT _scan(o.id)
FROM _rows(:ops) AS asked
CROSS JOIN ops AS o ON o.id = asked.c0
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
