-- name: handle_names
SELECT name
FROM _handles;

-- name: find_handle(name)
SELECT 1, invalidated_by
FROM _handles
WHERE name = :name;

-- name: handles(name)
SELECT shown.name, shown.kind, shown.type, shown.size, shown.table_name, shown.invalidated_by,
       (SELECT name FROM steps WHERE id = h.invalidated_by) AS invalidated_by_name,
       h.invalidated_through AS through,
       (SELECT name FROM _every_op WHERE id = h.invalidated_through) AS through_name
FROM handles AS shown
CROSS JOIN _handles AS h ON h.name = shown.name
WHERE :name IS NULL OR h.name = :name
ORDER BY h.name;

-- name: items(name)
-- For a block argument the op is the one around it. C adds the op's text and place.
SELECT row_number() OVER () - 1 AS pos,
       iif(h.kind = 'param', NULL, item.value) AS id,
       iif(h.kind = 'value', iif(v.op IS NULL, 'argument', 'result'), NULL) AS role,
       v.idx AS idx, o.id AS op,
       iif(h.kind = 'param', CAST(item.value AS TEXT), NULL) AS text,
       NULL AS place
FROM _handles AS h
CROSS JOIN _handle_lists AS list ON list.id = h.list
CROSS JOIN json_each(list.items) AS item
LEFT JOIN "values" AS v ON h.kind = 'value' AND v.id = item.value
LEFT JOIN blocks AS b ON b.id = v.block
LEFT JOIN regions AS r ON r.id = b.region
LEFT JOIN ops AS o ON o.id = iif(h.kind = 'op', item.value, coalesce(v.op, r.op))
WHERE h.name = :name AND (h.kind = 'param' OR o.id IS NOT NULL);
