-- Ops that change nothing, and whose results nothing needs.
-- An op that only dead ops use is dead too. What is inside a dead op is not listed.

WITH RECURSIVE live (op) AS (
    SELECT op
    FROM _op_effects
    WHERE effects NOT IN ('none', 'read', 'allocate', 'copy')
    UNION
    SELECT op FROM symbols
    UNION
    SELECT root FROM units
    UNION
    SELECT v.op
    FROM live
    CROSS JOIN uses AS u ON u.op = live.op
    CROSS JOIN "values" AS v ON v.id = u.value
    WHERE v.op IS NOT NULL
    UNION
    SELECT o.parent
    FROM live
    CROSS JOIN ops AS o ON o.id = live.op
    WHERE o.parent IS NOT NULL
    UNION
    SELECT child.id
    FROM live
    CROSS JOIN ops AS child ON child.parent = live.op
    CROSS JOIN _op_info AS info ON info.name = child.name
    WHERE coalesce(info.is_terminator,
                   NOT EXISTS (SELECT 1 FROM ops WHERE block = child.block AND pre > child.pre))
)
SELECT o.id AS op, o.name, e.name AS function, l.place AS location,
       (SELECT name FROM _op_units WHERE op = o.id) AS unit
FROM ops AS o
CROSS JOIN enclosing AS e ON e.op = o.id
CROSS JOIN locations AS l ON l.op = o.id
WHERE o.id NOT IN live AND +o.parent IN live
ORDER BY o.pre;
