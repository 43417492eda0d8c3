-- What src/rewrite/loops/formula.h needs to know about values.

-- name: attribute(op, name)
SELECT e.attribute
FROM ops AS o
CROSS JOIN _attribute_entries AS e ON e.attrs = o._attrs AND e.name = :name
WHERE o.id = :op;

-- name: map_operands(op, name)
-- The operands from the first input of that map on. Those of an upper bound follow the lower's.
SELECT value
FROM uses
WHERE op = :op AND idx >= iif(:name != 'upperBoundMap', 0, (
    SELECT size.value
    FROM ops AS o
    CROSS JOIN _attribute_entries AS e ON e.attrs = o._attrs AND e.name = 'operandSegmentSizes'
    CROSS JOIN _attribute_parts AS size ON size.attribute = e.attribute AND size.idx = 0
    WHERE o.id = :op
))
ORDER BY idx;

-- name: definition(value)
-- Whether it is a constant, and which as a signed number; its affine.apply; and its rank.
SELECT c.integer IS NOT NULL, iif(c.width = 1, -c.integer, c.integer),
       iif(o.name = 'affine.apply', o.id, NULL), coalesce(o.post, owner.pre)
FROM "values" AS v
LEFT JOIN (SELECT integer, width FROM _constants WHERE id = :value) AS c
LEFT JOIN ops AS o ON o.id = v.op
LEFT JOIN blocks AS b ON b.id = v.block
LEFT JOIN regions AS r ON r.id = b.region
LEFT JOIN ops AS owner ON owner.id = r.op
WHERE v.id = :value;

-- name: affine_role(value)
-- Whether it varies with an affine loop, and so cannot be a symbol; and whether it is defined at
-- the top of a function, and so is one.
WITH RECURSIVE sources (id) AS (
    SELECT :value
    UNION
    SELECT u.value
    FROM sources
    CROSS JOIN "values" AS v ON v.id = sources.id
    CROSS JOIN ops AS o ON o.id = v.op
    CROSS JOIN uses AS u ON u.op = o.id
    WHERE +o.name IN ('affine.apply', 'affine.delinearize_index', 'affine.linearize_index')
)
SELECT EXISTS (
    SELECT 1
    FROM sources
    CROSS JOIN "values" AS v ON v.id = sources.id
    CROSS JOIN blocks AS b ON b.id = v.block
    CROSS JOIN regions AS r ON r.id = b.region
    CROSS JOIN ops AS loop ON loop.id = r.op
    WHERE +loop.name IN ('affine.for', 'affine.parallel')
), EXISTS (
    SELECT 1
    FROM "values" AS v
    CROSS JOIN blocks AS b ON b.id = coalesce(v.block, (SELECT block FROM ops WHERE id = v.op))
    CROSS JOIN regions AS r ON r.id = b.region
    CROSS JOIN ops AS owner ON owner.id = r.op
    CROSS JOIN _op_info AS info ON info.name = owner.name
    WHERE v.id = :value AND info.is_function
);

-- name: bounds(value, is_lower)
-- Lower or upper bounds on a value. Each row is a list of formulas; whether only the weakest of
-- them is sure to hold; and a number to add to each.
WITH
result AS MATERIALIZED (
    SELECT o.id AS op, o.name, t.width, first.value AS a,
           (SELECT value FROM uses WHERE op = o.id AND idx = 1) AS b,
           (SELECT width FROM types WHERE id = (SELECT type FROM "values" WHERE id = first.value))
               AS operand_width,
           t.width >= 64 OR EXISTS (SELECT 1 FROM attrs
                                    WHERE op = o.id AND name = 'overflowFlags'
                                        AND text IN ('#arith.overflow<nsw>',
                                                     '#arith.overflow<nsw, nuw>'))
               AS is_exact
    FROM "values" AS v
    CROSS JOIN ops AS o ON o.id = v.op
    CROSS JOIN types AS t ON t.id = v.type
    LEFT JOIN uses AS first ON first.op = o.id AND first.idx = 0
    WHERE v.id = :value
),
induction AS MATERIALIZED (
    SELECT i.loop, o.name, i.dim,
           (SELECT is_inclusive FROM _loop_info WHERE name = o.name) AS is_inclusive
    FROM "values" AS v
    CROSS JOIN blocks AS b ON b.id = v.block
    CROSS JOIN regions AS r ON r.id = b.region
    CROSS JOIN ops AS o ON o.id = r.op
    CROSS JOIN _loop_inductions AS i ON i.loop = o.id AND i.induction = v.id
    WHERE v.id = :value
)
SELECT CASE
    WHEN name IN ('affine.min', 'affine.max') THEN _formulas(op, 'map')
    WHEN name IN ('arith.minsi', 'arith.maxsi') THEN format('s%d, s%d', a, b)
    WHEN name = 'arith.addi' AND is_exact THEN format('s%d + s%d', a, b)
    WHEN name = 'arith.subi' AND is_exact THEN format('s%d - s%d', a, b)
    WHEN name = 'arith.muli' AND is_exact THEN format('s%d * s%d', a, b)
    WHEN name IN ('arith.extsi', 'arith.index_cast') AND operand_width <= width THEN 's' || a
    WHEN name IN ('arith.extui', 'arith.index_castui') AND operand_width < min(width, 63)
    THEN iif(:is_lower, 0, (1 << operand_width) - 1)
    WHEN :is_lower AND name IN (
        'tensor.dim', 'tensor.rank', 'memref.dim', 'memref.rank', 'vector.vscale', 'linalg.index',
        'gpu.thread_id', 'gpu.block_id', 'gpu.block_dim', 'gpu.grid_dim'
    ) THEN 0
END, instr(name, iif(:is_lower, '.min', '.max')) > 0, 0
FROM result
UNION ALL
SELECT CASE
    WHEN i.name = 'affine.for' THEN _formulas(i.loop, b.role || 'BoundMap')
    WHEN NOT b.shift AND NOT i.is_inclusive THEN coalesce('s' || b.value, nullif(b.constant, -1 << 63))
END, 0, iif(:is_lower, 0, -1)
FROM induction AS i
CROSS JOIN _loop_bounds AS b
    ON b.loop = i.loop AND b.dim = i.dim AND b.role = iif(:is_lower, 'lower', 'upper')
UNION ALL
SELECT iif(:is_lower, -1 << (t.width - 1), (1 << (t.width - 1)) - 1), 0, 0
FROM "values" AS v
CROSS JOIN types AS t ON t.id = v.type
WHERE v.id = :value AND t.width BETWEEN 1 AND 63;
