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
    ELSE coalesce(info.effects, 'any')
END, coalesce(info.is_recursive, 0), coalesce(info.is_terminator, 0), CASE info.speculation
    WHEN 'always' THEN 1
    WHEN 'tensors' THEN NOT EXISTS (SELECT 1 FROM _memref_users WHERE op = o.id)
    -- A loop with a larger step may run for ever.
    WHEN 'unit_step' THEN
        (SELECT constant FROM _loop_bounds WHERE loop = o.id AND role = 'step' AND dim = 0) IS 1
    WHEN 'unsigned_divisor' THEN EXISTS (SELECT 1 FROM _divisors WHERE op = o.id)
    -- The lowest integer, divided by -1, overflows.
    WHEN 'signed_divisor' THEN EXISTS (
        SELECT 1
        FROM _divisors
        WHERE op = o.id AND width > 1 AND digits NOT GLOB '*-1[^0-9]*'
          AND (digits NOT GLOB '*-*' OR digits NOT GLOB '*[[ ][0-9]*'))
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

-- The ops that take a memref, once for each.
CREATE VIEW _memref_users (
    op -- the op
) AS
SELECT u.op
FROM uses AS u
CROSS JOIN "values" AS v ON v.id = u.value
CROSS JOIN types AS t ON t.id = v.type
WHERE t.kind = 'memref';

-- Second operands that are integer constants, or lists of them, with no zero.
CREATE VIEW _divisors (
    op,    -- the op that has the operand
    width, -- of the integers, in bits
    digits -- the constant up to its type, such as '<4 ' or '<[1, -2]> '
) AS
SELECT u.op, c.width,
       '<' || ltrim(substr(c.text, 1, instr(c.text || ' :', ' :')), 'dense<') AS digits
FROM uses AS u
CROSS JOIN _constants AS c ON c.id = u.value
WHERE u.idx = 1
  AND (c.integer != 0 OR (c.text GLOB 'dense<[[0-9t-]*' AND digits NOT GLOB '*[[< ][0f]*'));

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
