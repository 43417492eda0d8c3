-- Loops, as _loop_info describes them. A subquery with no FROM names values here: SQLite works each
-- out once, where it would copy the expression of a view's column into every use.

-- The induction variables of loops.
CREATE VIEW _loop_inductions (
    loop,     -- the loop
    dim,      -- which dimension, from 0
    induction -- the block argument
) AS
SELECT o.id, v.idx, v.id
FROM ops AS o
CROSS JOIN _loop_info AS info ON info.name = o.name
CROSS JOIN regions AS r ON r.op = o.id AND r.idx = 0
CROSS JOIN blocks AS b ON b.region = r.id AND b.idx = 0
CROSS JOIN "values" AS v ON v.block = b.id
WHERE v.idx < coalesce(info.dimensions, 1 + (SELECT max(idx) FROM "values" WHERE block = b.id) - (
    SELECT count(*)
    FROM uses
    WHERE op = o.id AND idx >= coalesce(info.init_operand, (
        SELECT start FROM _segment_starts WHERE op = o.id AND segment = info.init_segment))
));

-- The bounds and steps of loops. -1 << 63 marks the dynamic entries of a list.
CREATE VIEW _loop_bounds (
    loop,       -- the loop
    role,       -- 'lower', 'upper' or 'step'
    dim,        -- which dimension, from 0; rows past the last dimension mean nothing
    value,      -- the operand; NULL if an attribute gives the bound
    shift,      -- what takes it to the signed order: -1 << 63 if it is unsigned, or else 0
    constant    -- the bound, if it is constant; an unsigned one past 63 bits is negative
) AS
SELECT o.id, info.role, v.idx, u.value, iif(sign.name IS NULL, 0, -1 << 63), CASE
    WHEN u.value IS NOT NULL THEN (
        SELECT CASE WHEN sign.name IS NULL THEN iif(width = 1, -integer, integer)
                    WHEN width < 64 THEN integer & ~(-1 << width)
                    WHEN width = 64 OR integer >= 0 THEN integer END
        FROM _constants
        WHERE id = u.value)
    WHEN a.kind = 'integer' THEN a.value
    -- The results of a map have a dimension each, or else bound the only one together.
    WHEN a.kind != 'affine_map'
      OR (SELECT count(*) FROM _attribute_parts WHERE attribute = a.id)
         = (SELECT count(*) FROM _loop_inductions WHERE loop = o.id) THEN (
        SELECT value FROM _attribute_parts WHERE attribute = a.id AND idx = v.idx)
    WHEN NOT EXISTS (SELECT 1 FROM _loop_inductions WHERE loop = o.id AND dim = 1) THEN (
        SELECT iif(count(value) < count(*), NULL, iif(info.role = 'lower', max(value), min(value)))
        FROM _attribute_parts
        WHERE attribute = a.id)
END
FROM ops AS o
CROSS JOIN _bound_info AS info ON info.name = o.name
CROSS JOIN regions AS r ON r.op = o.id AND r.idx = 0
CROSS JOIN blocks AS b ON b.region = r.id AND b.idx = 0
CROSS JOIN "values" AS v ON v.block = b.id
LEFT JOIN _attribute_entries AS sign
    ON sign.attrs = o._attrs AND sign.name = info.unsigned_attribute
LEFT JOIN _attribute_entries AS e ON e.attrs = o._attrs AND e.name = info.attribute
LEFT JOIN _attributes AS a ON a.id = e.attribute
LEFT JOIN uses AS u ON u.op = o.id AND u.idx = coalesce(info.operand, (
    SELECT start FROM _segment_starts WHERE op = o.id AND segment = info.segment
)) + iif(a.id IS NULL, v.idx, (
    SELECT iif(max(idx = v.idx AND value != -1 << 63), NULL,
               v.idx - count(*) FILTER (WHERE value != -1 << 63))
    FROM _attribute_parts
    WHERE attribute = a.id AND idx <= v.idx
));

-- How often each dimension of a loop runs.
CREATE VIEW _loop_dimensions (
    loop, -- the loop
    dim,  -- which dimension, from 0
    trips -- NULL unless constant; a float if it is past 64 bits
) AS
SELECT i.loop, i.dim, (
    SELECT CASE
        WHEN info.is_inclusive THEN CASE
            WHEN iif(stride < 0, low < high, stride > 0 AND low > high) THEN 0
            ELSE (high - low) / stride + 1
        END
        WHEN low >= high THEN 0
        WHEN stride <= 0 THEN NULL
        WHEN low < 0 AND high > 0 THEN -- high - low could overflow
            (high - 1) / stride - low / stride + ((high - 1) % stride >= stride + low % stride) + 1
        ELSE (high - 1 - low) / stride + 1
    END
    FROM (SELECT max(iif(constant < 0, constant - shift, constant + shift))
                     FILTER (WHERE role = 'lower') AS low,
                 max(iif(constant < 0, constant - shift, constant + shift))
                     FILTER (WHERE role = 'upper') AS high,
                 max(constant) FILTER (WHERE role = 'step') AS stride
          FROM (SELECT role, constant, shift
                FROM _loop_bounds
                WHERE loop = i.loop AND dim = i.dim
                LIMIT -1)) -- so that SQLite works each constant out once
)
FROM _loop_inductions AS i
CROSS JOIN ops AS o ON o.id = i.loop
CROSS JOIN _loop_info AS info ON info.name = o.name;

-- The bounds of loops over integers of more than 64 bits, as terms that add up to them.
CREATE VIEW _wide_bounds (
    loop,   -- the loop
    role,   -- 'lower', 'upper' or 'step'
    weight, -- as in _limbs
    limb    -- as in _limbs
) AS
SELECT o.id, info.role, l.weight, l.limb
FROM ops AS o
CROSS JOIN _bound_info AS info ON info.name = o.name
CROSS JOIN uses AS u ON u.op = o.id AND u.idx = info.operand
CROSS JOIN _constants AS c ON c.id = u.value
CROSS JOIN _limbs AS l ON l.attribute = c.attribute
WHERE l.limb >= 0 OR NOT EXISTS (SELECT 1 FROM _attribute_entries
                                 WHERE attrs = o._attrs AND name = info.unsigned_attribute);

-- How often those loops run. Floats make a guess at the quotient, and each round corrects it by the
-- rest, upper - lower - guess * step. That has the right sign and 15 right digits, since every term
-- is exact and they are added from the heaviest down. The guess is taken in two halves of 32 bits.
CREATE VIEW _wide_trips (
    loop, -- the loop
    trips -- NULL unless it is constant and fits in 64 bits
) AS
SELECT o.id, (
    WITH RECURSIVE
    terms (weight, span, low, high, roles) AS MATERIALIZED (
        SELECT weight * scale AS place,
               sum(limb * (scale = 1) * ((role = 'upper') - (role = 'lower'))),
               sum(limb * (scale = 1 AND role = 'step')), sum(limb * (scale > 1 AND role = 'step')),
               count(DISTINCT role)
        FROM _wide_bounds, (SELECT 1 AS scale UNION ALL SELECT 1 << 32)
        WHERE loop = o.id
        GROUP BY place
    ),
    rounds (number, guess, rest, stride) AS (
        SELECT 0, 0, NULL, total(weight * low) FROM terms HAVING max(roles) = 3
        UNION ALL
        SELECT number + 1, iif(number % 2, guess + CAST(round(rest / stride) AS INTEGER), guess),
               (SELECT total(weight * (span - (guess & 0xffffffff) * low - (guess >> 32) * high))
                FROM (SELECT * FROM terms ORDER BY weight DESC)), stride
        FROM rounds
        WHERE number < 7 AND (number != 1 OR rest > 0 AND stride > 0)
    )
    SELECT iif(number = 1, 0, guess + (rest > 0))
    FROM rounds
    WHERE number = 1 AND rest <= 0 OR number = 7 AND typeof(guess + (rest > 0)) = 'integer'
)
FROM ops AS o
CROSS JOIN _loop_info AS info ON info.name = o.name AND info.dimensions = 1 AND NOT is_inclusive;

-- Every op with the role `loop`. The columns from induction to step, and the constants, describe the
-- first dimension of a loop that has several.
CREATE VIEW loops (
    op,             -- the loop
    depth,          -- 1, and 1 more for each loop around it
    induction,      -- the value that is its induction variable; NULL for scf.while
    lower,          -- the value that is its lower bound; NULL if an attribute or a map gives that
    upper,          -- the same for its upper bound
    step,           -- the same for its step
    trip_count,     -- how often its body runs, over all dimensions; NULL unless that is constant
                    -- and fits in 64 bits, and the bounds' type in 960
    lower_constant, -- the lower bound as a number, if it is constant
    upper_constant, -- the upper bound as a number, if it is constant
    step_constant   -- the step as a number, if it is constant
) AS
SELECT o.id, (
    WITH RECURSIVE ancestors (name, parent, pre) AS (
        SELECT o.name, o.parent, o.pre
        UNION ALL
        SELECT up.name, up.parent, up.pre
        FROM ancestors
        CROSS JOIN ops AS up ON up.id = ancestors.parent AND up.pre < ancestors.pre
    )
    SELECT count(*) FROM ancestors CROSS JOIN _loop_info USING (name)
),
(SELECT induction FROM _loop_inductions WHERE loop = o.id AND dim = 0),
(SELECT value FROM _loop_bounds WHERE loop = o.id AND role = 'lower' AND dim = 0),
(SELECT value FROM _loop_bounds WHERE loop = o.id AND role = 'upper' AND dim = 0),
(SELECT value FROM _loop_bounds WHERE loop = o.id AND role = 'step' AND dim = 0),
(
    WITH RECURSIVE product (dim, earlier, trips) AS (
        SELECT 0, 1, 1
        UNION ALL
        SELECT product.dim + 1, product.earlier * product.trips, d.trips
        FROM product
        CROSS JOIN _loop_dimensions AS d ON d.loop = o.id AND d.dim = product.dim
    )
    SELECT CASE WHEN min(trips) = 0 THEN 0
                WHEN max(dim) > 0 AND min(typeof(earlier * trips) = 'integer')
                THEN max(earlier * trips)
                WHEN max(dim) = 1 THEN (SELECT trips FROM _wide_trips WHERE loop = o.id) END
    FROM product
),
(SELECT constant FROM _loop_bounds WHERE loop = o.id AND role = 'lower' AND dim = 0),
(SELECT constant FROM _loop_bounds WHERE loop = o.id AND role = 'upper' AND dim = 0),
(SELECT constant FROM _loop_bounds WHERE loop = o.id AND role = 'step' AND dim = 0)
FROM ops AS o
WHERE o.name IN (SELECT name FROM _loop_info);

-- The values that loops carry from one iteration to the next.
CREATE VIEW loop_iter_args (
    loop,     -- the loop
    idx,      -- which of its carried values, from 0
    init,     -- the operand that it starts as: MLIR's getInits
    iter_arg, -- the argument of the entry block that holds it: MLIR's getRegionIterArgs
    yielded,  -- the value that the next iteration gets; NULL for scf.forall
    result,   -- the result that it ends as; NULL for scf.while, whose results are other values
    operand   -- which operand of the loop the init is, from 0
) AS
SELECT o.id, init.idx - first.idx, init.value, (
    SELECT v.id
    FROM regions AS r
    CROSS JOIN blocks AS b ON b.region = r.id AND b.idx = 0
    CROSS JOIN "values" AS v ON v.block = b.id
    WHERE r.op = o.id AND r.idx = 0
      AND v.idx = init.idx - last.idx + (SELECT max(idx) FROM "values" WHERE block = b.id)
), (
    SELECT u.value
    FROM regions AS r
    CROSS JOIN blocks AS b ON b.region = r.id AND b.idx = 0
    CROSS JOIN uses AS u ON u.op = (SELECT id FROM ops WHERE block = b.id ORDER BY pre DESC LIMIT 1)
    WHERE r.op = o.id AND r.idx = info.yield_region
      AND u.idx = init.idx - last.idx + (SELECT max(idx) FROM uses WHERE op = u.op)
), (
    SELECT id
    FROM "values"
    WHERE op = o.id AND info.has_results
      AND idx = init.idx - last.idx + (SELECT max(idx) FROM "values" WHERE op = o.id)
), init.idx
FROM ops AS o
CROSS JOIN _loop_info AS info ON info.name = o.name
CROSS JOIN uses AS earliest ON earliest.op = o.id AND earliest.idx = coalesce(info.init_operand, (
    SELECT start FROM _segment_starts WHERE op = o.id AND segment = info.init_segment
))
CROSS JOIN uses AS last ON last.op = o.id AND last.idx = (SELECT max(idx) FROM uses WHERE op = o.id)
CROSS JOIN uses AS first ON first.op = o.id AND first.idx = iif(info.init_segment IS NULL, (
    SELECT max(earliest.idx, last.idx + 1 - count(*) + coalesce(info.dimensions, 0))
    FROM regions AS r
    CROSS JOIN blocks AS b ON b.region = r.id AND b.idx = 0
    CROSS JOIN "values" AS v ON v.block = b.id
    WHERE r.op = o.id AND r.idx = 0
), earliest.idx)
CROSS JOIN uses AS init ON init.op = o.id AND init.idx >= first.idx
WHERE o.name IN (SELECT name FROM _loop_info);
