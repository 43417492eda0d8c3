-- The ops whose results an op depends on.
-- It follows values through regions, loops and branches, but not through memory or into callees.
-- Where irdb doesn't know which operand becomes which value, it takes them all.
-- @op op

WITH RECURSIVE needed (value) AS (
    -- What the ops, and anything in them, use.
    SELECT u.value
    FROM ops AS start
    CROSS JOIN ops AS o ON o.pre >= start.pre AND o.pre < start.post
    CROSS JOIN uses AS u ON u.op = o.id
    WHERE start.id IN (SELECT value FROM json_each(:op))
    UNION
    -- A result needs its op's operands, other results' inits aside,
    SELECT u.value
    FROM needed
    CROSS JOIN "values" AS v ON v.id = needed.value
    CROSS JOIN uses AS u ON u.op = v.op
    WHERE NOT EXISTS (
        SELECT 1 FROM loop_iter_args WHERE loop = u.op AND operand = u.idx AND result != v.id)
    UNION
    -- and what ends that op's blocks.
    SELECT u.value
    FROM needed
    CROSS JOIN "values" AS v ON v.id = needed.value
    CROSS JOIN regions AS r ON r.op = v.op
    CROSS JOIN blocks AS b ON b.region = r.id
    CROSS JOIN uses AS u ON u.op = (SELECT id FROM ops WHERE block = b.id ORDER BY pre DESC LIMIT 1)
    WHERE u.idx = v.idx OR NOT EXISTS (
        SELECT 1 FROM ops CROSS JOIN _op_info USING (name) WHERE id = v.op AND is_yielded_to)
    UNION
    -- An entry block's argument needs the operands of the op around it, others' inits aside,
    SELECT u.value
    FROM needed
    CROSS JOIN "values" AS v ON v.id = needed.value
    CROSS JOIN blocks AS b ON b.id = v.block AND b.idx = 0
    CROSS JOIN regions AS r ON r.id = b.region
    CROSS JOIN uses AS u ON u.op = r.op
    WHERE NOT EXISTS (
        SELECT 1 FROM loop_iter_args WHERE loop = u.op AND operand = u.idx AND iter_arg != v.id)
    UNION
    -- what the last iteration yields for it,
    SELECT carried.yielded
    FROM needed
    CROSS JOIN "values" AS v ON v.id = needed.value
    CROSS JOIN blocks AS b ON b.id = v.block
    CROSS JOIN regions AS r ON r.id = b.region
    CROSS JOIN loop_iter_args AS carried ON carried.loop = r.op AND carried.iter_arg = v.id
    UNION
    -- and what an earlier region passes on, as in scf.while.
    SELECT u.value
    FROM needed
    CROSS JOIN "values" AS v ON v.id = needed.value
    CROSS JOIN blocks AS b ON b.id = v.block AND b.idx = 0
    CROSS JOIN regions AS r ON r.id = b.region
    CROSS JOIN regions AS earlier ON earlier.op = r.op AND earlier.idx < r.idx
    CROSS JOIN blocks AS exit ON exit.region = earlier.id
    CROSS JOIN uses AS u
        ON u.op = (SELECT id FROM ops WHERE block = exit.id ORDER BY pre DESC LIMIT 1)
    UNION
    -- Any other argument needs the operands of the branches to its block.
    SELECT u.value
    FROM needed
    CROSS JOIN "values" AS v ON v.id = needed.value
    CROSS JOIN successors AS s ON s.block = v.block
    CROSS JOIN uses AS u ON u.op = s.op
)
SELECT o.id AS op, l.place AS location, ir_describe(o.id) AS text,
       (SELECT name FROM _op_units WHERE op = o.id) AS unit
FROM ops AS o
CROSS JOIN locations AS l ON l.op = o.id
WHERE o.id IN (SELECT v.op FROM needed CROSS JOIN "values" AS v ON v.id = needed.value)
ORDER BY o.pre;
