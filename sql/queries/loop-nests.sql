-- Loops as they are nested, with their trip counts.
-- total_trips is how often the body runs for one run of the outermost loop, if no `if` skips it.
-- @optional function  only this function

WITH RECURSIVE outwards (loop, parent, pre, trips) AS (
    SELECT o.id, o.parent, o.pre, l.trip_count
    FROM loops AS l
    CROSS JOIN ops AS o ON o.id = l.op
    UNION ALL
    SELECT outwards.loop, up.parent, up.pre,
           iif(EXISTS (SELECT 1 FROM loops WHERE op = up.id),
               outwards.trips * (SELECT trip_count FROM loops WHERE op = up.id), outwards.trips)
    FROM outwards
    CROSS JOIN ops AS up ON up.id = outwards.parent AND up.pre < outwards.pre
)
SELECT l.op, e.name AS function, printf('%*s%s', 2 * (l.depth - 1), '', o.name) AS loop, l.depth,
       l.trip_count, outwards.trips AS total_trips, place.place AS location
FROM outwards
CROSS JOIN ops AS o ON o.id = outwards.loop
CROSS JOIN loops AS l ON l.op = o.id
CROSS JOIN enclosing AS e ON e.op = o.id
CROSS JOIN locations AS place ON place.op = o.id
WHERE outwards.parent IS NULL AND (:function IS NULL OR e.name = ltrim(:function, '@'))
ORDER BY o.pre;
