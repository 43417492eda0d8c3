-- In these templates, {handle} is the table of a handle.

-- name: consumed_by_op_handle
-- The ops that consuming the handle gives up, and the value through which each is reached.
SELECT o.id, o.pre, o.post, NULL
FROM {handle} AS h
CROSS JOIN ops AS o ON o.id = h.id;

-- name: consumed_by_value_handle
-- A result stands for its op, and a block argument for the ops of its block.
SELECT o.id, o.pre, o.post, v.id
FROM {handle} AS h
CROSS JOIN "values" AS v ON v.id = h.id
CROSS JOIN ops AS o ON o.id = v.op
UNION ALL
SELECT o.id, o.pre, o.post, v.id
FROM {handle} AS h
CROSS JOIN "values" AS v ON v.id = h.id
CROSS JOIN ops AS o ON o.block = v.block;

-- name: held_ops
-- Each item, with the op that it is or that defines it.
SELECT h.id, o.id, o.pre
FROM {handle} AS h
CROSS JOIN ops AS o ON o.id = h.id
ORDER BY h.pos;

-- name: held_values
SELECT h.id, o.id, o.pre
FROM {handle} AS h
CROSS JOIN "values" AS v ON v.id = h.id
LEFT JOIN blocks AS b ON b.id = v.block
LEFT JOIN regions AS r ON r.id = b.region
CROSS JOIN ops AS o ON o.id = coalesce(v.op, r.op)
ORDER BY h.pos;

-- name: ops_inside(pre, post)
SELECT id
FROM ops
WHERE pre >= :pre AND pre < :post;

-- name: values_inside(pre, post)
-- An op with no values still gives a row, so that the rows count the work.
SELECT v.id
FROM ops AS o
LEFT JOIN "values" AS v ON v.op = o.id
WHERE o.pre >= :pre AND o.pre < :post
UNION ALL
SELECT v.id
FROM ops AS o
CROSS JOIN regions AS r ON r.op = o.id
CROSS JOIN blocks AS b ON b.region = r.id
CROSS JOIN "values" AS v ON v.block = b.id
WHERE o.pre >= :pre AND o.pre < :post;

-- name: value_position(value)
SELECT v.idx, coalesce(b.idx, -1), r.idx
FROM "values" AS v
LEFT JOIN blocks AS b ON b.id = v.block
LEFT JOIN regions AS r ON r.id = b.region
WHERE v.id = :value;

-- name: describe_step(step)
SELECT name || coalesce(' at ' || source, '')
FROM steps
WHERE id = :step;
