-- name: is_speculatable(op)
-- Whether it is safe to run where it would not have run.
WITH
-- Its second operand, if that is a constant integer or has only those: see _dense_facts.
divisor (width, least, greatest, has_zero) AS NOT MATERIALIZED (
    SELECT c.width, coalesce(c.integer, dense.least), coalesce(c.integer, dense.greatest),
           coalesce(c.integer = 0, dense.has_zero)
    FROM uses AS u
    CROSS JOIN _constants AS c ON c.id = u.value
    LEFT JOIN _dense_facts AS dense ON dense.attribute = c.attribute
    WHERE u.op = :op AND u.idx = 1
),
-- Its affine maps and sets that may divide by zero.
risky_maps (attribute) AS NOT MATERIALIZED (
    SELECT e.attribute
    FROM ops AS o
    CROSS JOIN _attribute_entries AS e ON e.attrs = o._attrs
    CROSS JOIN _risky_maps AS risky ON risky.attribute = e.attribute
    WHERE o.id = :op
)
SELECT CASE info.speculation
    WHEN 'always' THEN 1
    WHEN 'tensors' THEN NOT EXISTS (SELECT 1 FROM _memref_users WHERE op = o.id)
    WHEN 'static_operands' THEN NOT EXISTS (
        SELECT 1
        FROM uses AS u
        CROSS JOIN "values" AS v ON v.id = u.value
        LEFT JOIN types AS t ON t.id = v.type
        WHERE u.op = o.id AND t.size IS NULL)
    -- A loop with a larger step may run for ever.
    WHEN 'unit_step' THEN
        (SELECT constant FROM _loop_bounds WHERE loop = o.id AND role = 'step' AND dim = 0) IS 1
        AND NOT EXISTS (SELECT 1 FROM risky_maps)
    WHEN 'constant_divisors' THEN NOT EXISTS (SELECT 1 FROM risky_maps)
    WHEN 'constant_basis' THEN NOT EXISTS (SELECT 1 FROM uses WHERE op = o.id AND idx = 1)
    WHEN 'unsigned_divisor' THEN EXISTS (SELECT 1 FROM divisor WHERE NOT has_zero)
    -- The lowest integer, divided by -1, overflows.
    WHEN 'signed_divisor' THEN EXISTS (
        SELECT 1 FROM divisor WHERE width > 1 AND (least > 0 OR greatest < -1))
    -- A negative power of 0 divides by 0.
    WHEN 'natural_exponent' THEN EXISTS (
        SELECT 1 FROM divisor WHERE width > 1 AND least >= 0)
    WHEN 'dimension_in_rank' THEN EXISTS (
        SELECT 1
        FROM uses AS source
        CROSS JOIN "values" AS v ON v.id = source.value
        CROSS JOIN types AS t ON t.id = v.type
        CROSS JOIN uses AS dimension ON dimension.op = o.id AND dimension.idx = 1
        CROSS JOIN _constants AS c ON c.id = dimension.value
        WHERE source.op = o.id AND source.idx = 0 AND c.integer < t.rank)
    -- Either no tile size is an operand, or there is a padding value for the tiles cut short.
    WHEN 'whole_tiles' THEN NOT EXISTS (SELECT 1 FROM _memref_users WHERE op = o.id) AND (
        NOT EXISTS (SELECT 1 FROM uses WHERE op = o.id AND idx = 2)
        OR (SELECT start FROM _segment_starts WHERE op = o.id AND segment = 'inner_tiles') IS 3)
    ELSE 0
END
FROM ops AS o
CROSS JOIN _op_info AS info ON info.name = o.name
WHERE o.id = :op;
