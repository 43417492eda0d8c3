-- name: op_position(op)
SELECT name, block, pre
FROM ops
WHERE id = :op;

-- name: op_content(op)
-- Everything whose change makes an op `modified`.
SELECT json_array(
    o.name,
    o._attrs,
    (SELECT group_concat(value) FROM uses WHERE op = o.id),
    (SELECT group_concat(block) FROM successors WHERE op = o.id),
    (SELECT group_concat(type) FROM "values" WHERE op = o.id),
    (SELECT group_concat(v.id || ':' || v.type)
     FROM regions AS r
     CROSS JOIN blocks AS b ON b.region = r.id
     CROSS JOIN "values" AS v ON v.block = b.id
     WHERE r.op = o.id)
)
FROM ops AS o
WHERE o.id = :op;

-- name: moved_ops(from, to)
SELECT op
FROM _changes
WHERE step > :to AND step <= :from AND change = 'moved';
