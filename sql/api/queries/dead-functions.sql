-- Functions that nothing public refers to, directly or not.
-- Functions that only call each other are dead too.
-- @role function

WITH RECURSIVE
mentions (owner, symbol) AS MATERIALIZED (
    -- The cast gives the column an affinity, without which SQLite would not index it.
    SELECT CAST(coalesce(itself.op, e.function) AS INTEGER), u.symbol
    FROM symbol_uses AS u
    CROSS JOIN enclosing AS e ON e.op = u.op
    LEFT JOIN functions AS itself ON itself.op = u.op
    WHERE u.symbol IS NOT NULL
),
live (op) AS (
    SELECT op FROM functions WHERE visibility = 'public'
    UNION
    SELECT symbol FROM mentions WHERE owner IS NULL
    UNION
    SELECT mentions.symbol
    FROM live
    CROSS JOIN mentions ON mentions.owner = live.op
)
SELECT f.op, f.name AS function,
       (SELECT count(*) FROM ops WHERE pre > o.pre AND pre < o.post) AS ops, l.place AS location,
       (SELECT name FROM _op_units WHERE op = o.id) AS unit
FROM functions AS f
CROSS JOIN ops AS o ON o.id = f.op
CROSS JOIN locations AS l ON l.op = f.op
WHERE f.op NOT IN live
ORDER BY o.pre;
