-- name: top_level_around(root, items, are_values)
-- The ops directly in the root that hold these ops or values, or are them. The root stands for
-- itself.
WITH RECURSIVE outwards (id, parent) AS (
    SELECT o.id, o.parent
    FROM _rows(:items)
    LEFT JOIN "values" AS v ON :are_values AND v.id = c0
    LEFT JOIN blocks AS b ON b.id = v.block
    LEFT JOIN regions AS r ON r.id = b.region
    CROSS JOIN ops AS o ON o.id = coalesce(v.op, r.op, c0)
    UNION
    SELECT up.id, up.parent
    FROM outwards
    CROSS JOIN ops AS up ON up.id = outwards.parent
    WHERE up.id <> :root
)
SELECT id
FROM outwards
WHERE :root IN (id, parent);
