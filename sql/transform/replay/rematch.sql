-- name: positions(name, unit)
-- For each thing in a handle, the op that leads to it: itself, a result's owner or an argument's
-- user. Its position is among the unit's ops of all those ops' names, as structured.match has them.
WITH items AS MATERIALIZED (
    SELECT item.key AS pos, coalesce(o.id, v.op, u.op) AS op,
           iif(u.op IS NULL, 'result', 'operand') AS accessor, coalesce(u.idx, v.idx, 0) AS idx,
           min(u.op)
    FROM _handles AS h
    CROSS JOIN _handle_lists AS list ON list.id = h.list
    CROSS JOIN json_each(list.items) AS item
    LEFT JOIN ops AS o ON h.kind = 'op' AND o.id = item.value
    LEFT JOIN "values" AS v ON h.kind = 'value' AND v.id = item.value
    LEFT JOIN uses AS u ON v.op IS NULL AND u.value = v.id
    WHERE h.name = :name AND coalesce(o.id, v.id) IS NOT NULL
    GROUP BY item.key
),
matched AS MATERIALIZED (
    SELECT o.id, o.name, row_number() OVER (ORDER BY o.post) - 1 AS position,
           count(*) OVER () AS total
    FROM ops AS root
    CROSS JOIN ops AS o ON o.pre BETWEEN root.pre AND root.post
    WHERE root.id = :unit AND o.name IN (SELECT name FROM ops WHERE id IN (SELECT op FROM items))
)
SELECT m.name, m.position, m.total, items.accessor, items.idx
FROM items
LEFT JOIN matched AS m ON m.id = items.op
ORDER BY items.pos;
