-- What ops do to memory, and whether they can be speculated, as MLIR sees it.

-- Each op's own effects, apart from those of the ops in it.
CREATE VIEW _op_effects (
    op,             -- the op
    effects,        -- as in _op_info, but never NULL
    is_recursive,   -- as in _op_info
    is_terminator,  -- as in _op_info
    is_speculatable -- 1 if it is safe to run where it would not have run
) AS
SELECT o.id, CASE
    WHEN info.needs_memref AND NOT EXISTS (SELECT 1 FROM _memref_users WHERE op = o.id) THEN 'none'
    WHEN info.effects = 'plain_read'
        THEN iif(EXISTS (SELECT 1 FROM _ordered_accesses WHERE op = o.id), 'any', 'read')
    WHEN info.effects = 'none_if_pure' THEN iif(
        EXISTS (SELECT 1 FROM attrs WHERE op = o.id AND name = 'pure' AND text = 'true'),
        'none', 'any')
    ELSE coalesce(info.effects, 'any')
END, coalesce(info.is_recursive, 0), coalesce(info.is_terminator, 0), CASE info.speculation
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
        AND NOT EXISTS (SELECT 1 FROM _risky_map_users WHERE op = o.id)
    WHEN 'constant_divisors' THEN NOT EXISTS (SELECT 1 FROM _risky_map_users WHERE op = o.id)
    WHEN 'constant_basis' THEN NOT EXISTS (SELECT 1 FROM uses WHERE op = o.id AND idx = 1)
    WHEN 'unsigned_divisor' THEN EXISTS (SELECT 1 FROM _divisors WHERE op = o.id AND NOT has_zero)
    -- The lowest integer, divided by -1, overflows.
    WHEN 'signed_divisor' THEN EXISTS (
        SELECT 1 FROM _divisors WHERE op = o.id AND width > 1 AND (least > 0 OR greatest < -1))
    -- A negative power of 0 divides by 0.
    WHEN 'natural_exponent' THEN EXISTS (
        SELECT 1 FROM _divisors WHERE op = o.id AND width > 1 AND least >= 0)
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
LEFT JOIN _op_info AS info ON info.name = o.name;

-- The ops that take a memref, or a value whose type is not known, once for each.
CREATE VIEW _memref_users (
    op -- the op
) AS
SELECT u.op
FROM uses AS u
CROSS JOIN "values" AS v ON v.id = u.value
LEFT JOIN types AS t ON t.id = v.type
WHERE coalesce(t.kind, 'memref') = 'memref';

-- The ops that are volatile, or atomic with an ordering beyond LLVM's `unordered`.
CREATE VIEW _ordered_accesses (
    op -- the op
) AS
SELECT op
FROM attrs
WHERE name = 'volatile_' OR (name = 'isVolatile' AND text <> 'false')
   OR (name = 'ordering' AND value NOT IN (0, 1));

-- Second operands that are integer constants, or lists of them.
CREATE VIEW _divisors (
    op,       -- the op that has the operand
    width,    -- of the integers, in bits
    least,    -- as in _dense_facts
    greatest, -- as in _dense_facts
    has_zero  -- as in _dense_facts
) AS
SELECT u.op, c.width, coalesce(c.integer, dense.least), coalesce(c.integer, dense.greatest),
       coalesce(c.integer = 0, dense.has_zero)
FROM uses AS u
CROSS JOIN _constants AS c ON c.id = u.value
LEFT JOIN _dense_facts AS dense ON dense.attribute = c.attribute
WHERE u.idx = 1;

-- The ops that have an affine map or set which may divide by zero.
CREATE VIEW _risky_map_users (
    op -- the op
) AS
SELECT o.id
FROM ops AS o
CROSS JOIN _attribute_entries AS e ON e.attrs = o._attrs
CROSS JOIN _risky_maps AS risky ON risky.attribute = e.attribute;

-- The names in use whose effects irdb doesn't know. It hops from name to name in the index.
CREATE VIEW _names_without_effects (
    name -- an op's full name
) AS
WITH RECURSIVE names (name) AS (
    SELECT min(name) FROM ops
    UNION ALL
    SELECT (SELECT min(name) FROM ops WHERE name > names.name) FROM names WHERE name IS NOT NULL
)
SELECT name
FROM names
WHERE name IS NOT NULL
  AND NOT EXISTS (SELECT 1 FROM _op_info WHERE name = names.name AND effects IS NOT NULL);
