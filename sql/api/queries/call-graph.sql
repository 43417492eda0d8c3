-- Which function calls which, and how often.
-- The location is that of the first call. With --format dot it is a graph.
-- @role call

WITH edges AS (
    SELECT c.caller, c.callee, u.target AS name, count(*) AS calls, min(o.pre) AS pre, c.op AS first_call
    FROM calls AS c
    CROSS JOIN ops AS o ON o.id = c.op
    LEFT JOIN _op_info AS info ON info.name = o.name
    CROSS JOIN symbol_uses AS u ON u.op = c.op AND u.attr = coalesce(info.callee, 'callee')
    GROUP BY c.caller, c.callee, u.target
)
SELECT caller.name AS caller, edges.name AS callee, edges.calls, l.place AS location,
       (SELECT name FROM _op_units WHERE op = edges.first_call) AS unit
FROM edges
LEFT JOIN symbols AS caller ON caller.op = edges.caller
CROSS JOIN locations AS l ON l.op = edges.first_call
ORDER BY edges.pre;
