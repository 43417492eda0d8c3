-- Reads :loop, an scf.for or an affine.for, into parameters that are named after the columns of
-- `loops`. It goes to the views under that one, which take a tenth of the time to prepare.

-- @let
SELECT i.induction, v.block AS body, t.text AS type, t.width,
       iif(t.width >= 64, 9223372036854775807, (1 << (t.width - 1)) - 1) AS signed_max
FROM _loop_inductions AS i
CROSS JOIN "values" AS v ON v.id = i.induction
CROSS JOIN types AS t ON t.id = v.type
WHERE i.loop = :loop;

-- @let
WITH bounds AS MATERIALIZED (
    SELECT role, value, constant, shift FROM _loop_bounds WHERE loop = :loop AND dim = 0
)
SELECT lower.value AS lower, upper.value AS upper, step.value AS step,
       lower.constant AS lower_constant, upper.constant AS upper_constant,
       step.constant AS step_constant, lower.shift != 0 AS is_unsigned
FROM bounds AS lower, bounds AS upper, bounds AS step
WHERE lower.role = 'lower' AND upper.role = 'upper' AND step.role = 'step';

-- @let
SELECT trip_count, trip_count IS NOT NULL AND :width <= 64 AS is_static,
       format('s%d - s%d', :upper, :lower) AS span
FROM (SELECT _trip_count(:lower_constant, :upper_constant, :step_constant, :is_unsigned)
                 AS trip_count);
