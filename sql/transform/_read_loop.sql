-- Reads :loop, an scf.for or an affine.for, into parameters named after the columns.

-- @let
SELECT l.induction, l.lower, l.upper, l.step, l.trip_count,
       l.lower_constant, l.upper_constant, l.step_constant,
       v.block AS body, t.text AS type, t.width,
       iif(t.width >= 64, 9223372036854775807, (1 << (t.width - 1)) - 1) AS signed_max,
       EXISTS (SELECT 1 FROM attrs WHERE op = l.op AND name = 'unsignedCmp') AS is_unsigned
FROM loops AS l
CROSS JOIN "values" AS v ON v.id = l.induction
CROSS JOIN types AS t ON t.id = v.type
WHERE l.op = :loop;

-- @let
SELECT :trip_count IS NOT NULL AND ifnull(:step_constant, 0) > 0 AND :width <= 64 AS is_static,
       format('s%d - s%d', :upper, :lower) AS span;
