-- The ops that depend on an op's results.
-- It follows values through regions, loops and branches, but not through memory or into callees.
-- Where irdb doesn't know which operand becomes which value, it takes them all.
-- @op op

WITH RECURSIVE
start (op) AS (
    SELECT value FROM json_each(:op)
),
reached (value) AS (
    -- The ops' results, and the arguments of their regions.
    SELECT id FROM "values" WHERE op IN start
    UNION
    SELECT v.id
    FROM regions AS r
    CROSS JOIN blocks AS b ON b.region = r.id AND b.idx = 0
    CROSS JOIN "values" AS v ON v.block = b.id
    WHERE r.op IN start
    UNION
    -- An operand reaches its op's results, of which an init reaches only its own,
    SELECT v.id
    FROM reached
    CROSS JOIN uses AS u ON u.value = reached.value
    CROSS JOIN "values" AS v ON v.op = u.op
    WHERE NOT EXISTS (
        SELECT 1 FROM loop_iter_args WHERE loop = u.op AND operand = u.idx AND result != v.id)
    UNION
    -- likewise the arguments of its regions,
    SELECT v.id
    FROM reached
    CROSS JOIN uses AS u ON u.value = reached.value
    CROSS JOIN regions AS r ON r.op = u.op
    CROSS JOIN blocks AS b ON b.region = r.id AND b.idx = 0
    CROSS JOIN "values" AS v ON v.block = b.id
    WHERE NOT EXISTS (
        SELECT 1 FROM loop_iter_args WHERE loop = u.op AND operand = u.idx AND iter_arg != v.id)
    UNION
    -- and the arguments of its successors.
    SELECT v.id
    FROM reached
    CROSS JOIN uses AS u ON u.value = reached.value
    CROSS JOIN successors AS s ON s.op = u.op
    CROSS JOIN "values" AS v ON v.block = s.block
    UNION
    -- What ends a block reaches the results of the op around it,
    SELECT v.id
    FROM reached
    CROSS JOIN uses AS u ON u.value = reached.value
    CROSS JOIN ops AS o ON o.id = u.op
    CROSS JOIN "values" AS v ON v.op = o.parent
    WHERE NOT EXISTS (SELECT 1 FROM ops WHERE block = o.block AND pre > o.pre)
      AND (v.idx = u.idx OR NOT EXISTS (
          SELECT 1 FROM ops CROSS JOIN _op_info USING (name) WHERE id = v.op AND is_yielded_to))
    UNION
    -- the next iteration,
    SELECT carried.iter_arg
    FROM reached
    CROSS JOIN uses AS u ON u.value = reached.value
    CROSS JOIN ops AS o ON o.id = u.op
    CROSS JOIN loop_iter_args AS carried ON carried.loop = o.parent AND carried.yielded = u.value
    UNION
    -- and the later regions, as in scf.while.
    SELECT v.id
    FROM reached
    CROSS JOIN uses AS u ON u.value = reached.value
    CROSS JOIN ops AS o ON o.id = u.op
    CROSS JOIN blocks AS exit ON exit.id = o.block
    CROSS JOIN regions AS r ON r.id = exit.region
    CROSS JOIN regions AS later ON later.op = r.op AND later.idx > r.idx
    CROSS JOIN blocks AS b ON b.region = later.id AND b.idx = 0
    CROSS JOIN "values" AS v ON v.block = b.id
    WHERE NOT EXISTS (SELECT 1 FROM ops WHERE block = o.block AND pre > o.pre)
)
SELECT o.id AS op, l.place AS location, ir_describe(o.id) AS text,
       (SELECT name FROM _op_units WHERE op = o.id) AS unit
FROM ops AS o
CROSS JOIN locations AS l ON l.op = o.id
WHERE o.id IN (
    SELECT u.op FROM reached CROSS JOIN uses AS u ON u.value = reached.value
    UNION ALL
    SELECT v.op FROM reached CROSS JOIN "values" AS v ON v.id = reached.value
    WHERE v.op NOT IN start
)
ORDER BY o.pre;
