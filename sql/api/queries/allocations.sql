-- Buffers and empty tensors, the largest first.
-- A scalar takes a whole number of bytes. Those whose size is not known come last.
-- @role allocation

SELECT o.id AS op, o.name, t.text AS type,
       t.size * CASE element.kind
           WHEN 'complex'
               THEN 2 * (((SELECT width FROM types WHERE text = element.element) + 7) / 8)
           WHEN 'vector' THEN element.size * ((element.width + 7) / 8)
           ELSE (t.width + 7) / 8
       END AS bytes,
       e.name AS function, l.place AS location,
       (SELECT name FROM _op_units WHERE op = o.id) AS unit
FROM ops AS o
CROSS JOIN "values" AS v ON v.op = o.id AND v.idx = 0
CROSS JOIN types AS t ON t.id = v.type
LEFT JOIN types AS element ON element.text = t.element
CROSS JOIN enclosing AS e ON e.op = o.id
CROSS JOIN locations AS l ON l.op = o.id
WHERE o.name IN (SELECT name FROM op_traits WHERE trait = 'allocation')
ORDER BY bytes DESC NULLS LAST, o.pre;
