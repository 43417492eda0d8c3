-- name: value_type(value)
-- -1 if it is not known.
SELECT coalesce(type, -1)
FROM "values"
WHERE id = :value;

-- name: block_owner(block)
SELECT r.op
FROM blocks AS b
CROSS JOIN regions AS r ON r.id = b.region
WHERE b.id = :block;

-- name: set_origin(op, origin)
-- Of the op and those in it, only the ones that this step made: their ids are above earlier steps'.
DELETE FROM lineage
WHERE op IN (SELECT inside.id
             FROM ops AS o
             CROSS JOIN ops AS inside ON inside.pre BETWEEN o.pre AND o.post
             WHERE o.id = :op AND inside.id > (SELECT coalesce(max(_last_op), 0) FROM steps));

INSERT OR FAIL INTO lineage (op, step, origin)
SELECT inside.id, head.step,
       coalesce((SELECT origin FROM lineage WHERE op = :origin AND step = head.step), :origin)
FROM _head AS head
CROSS JOIN ops AS o ON o.id = :op
CROSS JOIN ops AS inside ON inside.pre BETWEEN o.pre AND o.post
WHERE inside.id > (SELECT coalesce(max(_last_op), 0) FROM steps);

UPDATE OR FAIL ops
SET (_location, _line, _col) = (origin._location, origin._line, origin._col)
FROM ops AS o, _every_op AS origin
WHERE o.id = :op AND origin.id = :origin
  AND ops.pre BETWEEN o.pre AND o.post
  AND +ops.id > (SELECT coalesce(max(_last_op), 0) FROM steps);

-- name: origin_before_step(op)
-- An op made in this same step may never reach the history, so its own origin stands for it.
SELECT coalesce((SELECT origin FROM lineage WHERE op = :op AND step = (SELECT step FROM _head)), :op);

-- name: op_location(op)
SELECT 1, _location, _line, _col
FROM ops
WHERE id = :op;
