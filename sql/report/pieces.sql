-- name: touched_ops(from, to)
-- The ops of which the steps from :from to :to changed any part.
SELECT id
FROM _old_ops
WHERE step > :to AND step <= :from
UNION ALL
SELECT op
FROM _old_uses
WHERE step > :to AND step <= :from
UNION ALL
SELECT op
FROM _old_successors
WHERE step > :to AND step <= :from
UNION ALL
SELECT coalesce(v.op, r.op)
FROM _old_values AS old
CROSS JOIN "values" AS v ON v.id = old.id
LEFT JOIN blocks AS b ON b.id = v.block
LEFT JOIN regions AS r ON r.id = b.region
WHERE old.step > :to AND old.step <= :from
UNION ALL
SELECT r.op
FROM _old_blocks AS old
CROSS JOIN blocks AS b ON b.id = old.id
CROSS JOIN regions AS r ON r.id = b.region
WHERE old.step > :to AND old.step <= :from
UNION ALL
SELECT r.op
FROM _old_regions AS old
CROSS JOIN regions AS r ON r.id = old.id
WHERE old.step > :to AND old.step <= :from
UNION ALL
SELECT o.id
FROM _imports AS i
CROSS JOIN ops AS o ON o.id BETWEEN i.first_op AND i.last_op
WHERE i.step > :to AND i.step <= :from;

-- name: placed_op(op)
SELECT o.parent, o.pre, o.name = 'builtin.module',
       iif(o.parent IS NULL, (SELECT name FROM units WHERE root = o.id),
           (SELECT '@' || name FROM symbols WHERE op = o.id))
FROM ops AS o
WHERE o.id = :op;
