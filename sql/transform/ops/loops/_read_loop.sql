-- Reads an scf.for or an affine.for. It uses the views under `loops`, which are quicker to prepare.
-- The LIMIT keeps SQLite from flattening a subquery, and so working a column out for each use.
-- @input loop
-- @output induction, body -- a value and its block
-- @output type, width, signed_max -- of the induction variable
-- @output lower, upper, step -- values; NULL where an attribute gives the number
-- @output lower_constant, upper_constant, step_constant -- numbers; NULL unless constant
-- @output is_unsigned -- whether the bounds compare without signs
-- @output trip_count -- NULL unless the bounds are constant, the step is positive, and it fits
-- @output is_static -- whether there is a trip count, and the type has at most 64 bits
-- @output span -- the formula for upper - lower

-- @let
SELECT i.induction, v.block AS body, t.text AS type, t.width,
       iif(t.width >= 64, 9223372036854775807, (1 << (t.width - 1)) - 1) AS signed_max
FROM _loop_inductions AS i
CROSS JOIN "values" AS v ON v.id = i.induction
CROSS JOIN types AS t ON t.id = v.type
WHERE i.loop = :loop;

-- @let
SELECT max(value) FILTER (WHERE role = 'lower') AS lower,
       max(value) FILTER (WHERE role = 'upper') AS upper,
       max(value) FILTER (WHERE role = 'step') AS step,
       max(constant) FILTER (WHERE role = 'lower') AS lower_constant,
       max(constant) FILTER (WHERE role = 'upper') AS upper_constant,
       max(constant) FILTER (WHERE role = 'step') AS step_constant,
       min(shift) != 0 AS is_unsigned
FROM (SELECT role, value, constant, shift
      FROM _loop_bounds
      WHERE loop = :loop AND dim = 0
      LIMIT -1);

-- @let
SELECT trip_count, trip_count IS NOT NULL AND :width <= 64 AS is_static,
       format('s%d - s%d', :upper, :lower) AS span
FROM (SELECT _trip_count(:lower_constant, :upper_constant, :step_constant, :is_unsigned)
                 AS trip_count);
