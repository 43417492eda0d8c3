-- Loops as they are nested, with their trip counts.
-- total_trips is how often the body runs for one run of the outermost loop, if no `if` skips it.
-- @optional function  only this function
-- @role loop

WITH RECURSIVE
counted (op, trip_count) AS MATERIALIZED (
    SELECT op, trip_count FROM loops
),
has_loop (op) AS (
    SELECT op FROM counted
    UNION
    SELECT o.parent
    FROM has_loop
    CROSS JOIN ops AS o ON o.id = has_loop.op
),
inwards (op, unit, function, is_loop, trips, depth, total) AS (
    SELECT NULL, NULL, NULL, 0, NULL, 0, 1
    UNION ALL
    SELECT o.id, coalesce(up.unit, (SELECT name FROM units WHERE root = o.id)),
           coalesce((SELECT name FROM functions WHERE op = o.id), up.function),
           l.op IS NOT NULL, l.trip_count, up.depth + (l.op IS NOT NULL),
           up.total * iif(l.op IS NULL, 1, l.trip_count)
    FROM inwards AS up
    CROSS JOIN ops AS o ON o.parent IS up.op AND +o.id IN has_loop
    LEFT JOIN counted AS l ON l.op = o.id
                          AND (:function IS NULL OR up.function = ltrim(:function, '@'))
)
SELECT o.id AS op, function, printf('%*s%s', 2 * (depth - 1), '', o.name) AS loop, depth,
       trips AS trip_count, total AS total_trips, l.place AS location, unit
FROM inwards
CROSS JOIN ops AS o ON o.id = inwards.op
CROSS JOIN locations AS l ON l.op = o.id
WHERE is_loop
ORDER BY o.pre;
