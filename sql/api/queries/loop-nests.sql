-- Loops as they are nested, with their trip counts.
-- total_trips is how often the body runs for one run of the outermost loop, if no `if` skips it.
-- @optional function  only this function
-- @role loop

WITH RECURSIVE
counted (op, trips) AS MATERIALIZED (
    SELECT op, trip_count
    FROM loops
    WHERE :function IS NULL
       OR (SELECT name FROM enclosing WHERE op = loops.op) = ltrim(:function, '@')
),
outwards (loop, trips, depth, total, parent, pre) AS (
    SELECT o.id, counted.trips, 1, counted.trips, o.parent, o.pre
    FROM counted
    CROSS JOIN ops AS o ON o.id = counted.op
    UNION ALL
    SELECT outwards.loop, outwards.trips, outwards.depth + (counted.op IS NOT NULL),
           outwards.total * iif(counted.op IS NULL, 1, counted.trips), up.parent, up.pre
    FROM outwards
    CROSS JOIN ops AS up ON up.id = outwards.parent AND up.pre < outwards.pre
    LEFT JOIN counted ON counted.op = up.id
)
SELECT o.id AS op, e.name AS function, printf('%*s%s', 2 * (depth - 1), '', o.name) AS loop, depth,
       trips AS trip_count, total AS total_trips, l.place AS location,
       (SELECT name FROM _op_units WHERE op = o.id) AS unit
FROM outwards
CROSS JOIN ops AS o ON o.id = outwards.loop
CROSS JOIN enclosing AS e ON e.op = o.id
CROSS JOIN locations AS l ON l.op = o.id
WHERE outwards.parent IS NULL
ORDER BY o.pre;
