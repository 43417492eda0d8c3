-- name: has_more_ops(piece, count)
SELECT EXISTS (
    SELECT 1
    FROM ops AS piece
    CROSS JOIN ops AS o ON o.pre > piece.pre AND o.pre < piece.post
    WHERE piece.id = :piece
    LIMIT 1 OFFSET :count
);

-- name: also_changed(piece, ops, from, to)
-- Ops at which the text may differ though their rows do not: the users of a value with a new type,
-- and the first op after a label whose block, arguments or predecessors are new.
WITH relabelled (block) AS (
    SELECT v.block
    FROM _old_values AS old
    CROSS JOIN "values" AS v ON v.id = old.id
    WHERE old.step > :to AND old.step <= :from
    UNION
    SELECT id FROM _old_blocks WHERE step > :to AND step <= :from
    UNION
    SELECT block FROM successors WHERE op IN (SELECT c0 FROM _rows(:ops))
)
SELECT u.op
FROM _old_values AS old
CROSS JOIN uses AS u ON u.value = old.id
WHERE old.step > :to AND old.step <= :from
UNION
SELECT (SELECT id FROM ops WHERE block = relabelled.block ORDER BY pre LIMIT 1)
FROM relabelled;

-- name: neighbours(piece, ops, from, to)
-- Enough ops around the start and the end of each that no hunk reaches past them.
WITH places (label) AS (
    SELECT iif(at_end, o.post, o.pre)
    FROM ops AS piece
    CROSS JOIN ops AS o ON o.id IN (SELECT c0 FROM _rows(:ops))
                       AND +o.pre >= piece.pre AND +o.pre < piece.post
    CROSS JOIN (SELECT 0 AS at_end UNION ALL SELECT 1)
    WHERE piece.id = :piece
)
SELECT o.id
FROM places
CROSS JOIN ops AS o ON o.id IN (SELECT id FROM ops WHERE pre < label ORDER BY pre DESC LIMIT 8)
UNION
SELECT o.id
FROM places
CROSS JOIN ops AS o ON o.id IN (SELECT id FROM ops WHERE pre > label ORDER BY pre LIMIT 8);

-- name: needed_to_print(piece, ops, from, to)
-- What is around the ops; what defines their operands, for its name; and the last ops of their
-- blocks, on which an op's syntax may depend.
WITH RECURSIVE
shown (op) AS (
    SELECT c0 FROM _rows(:ops)
    UNION
    SELECT o.parent
    FROM shown
    CROSS JOIN ops AS o ON o.id = shown.op
    CROSS JOIN ops AS piece ON piece.id = :piece AND +o.pre > piece.pre AND +o.pre < piece.post
),
needed (op) AS (
    SELECT op FROM shown
    UNION
    SELECT v.op
    FROM shown
    CROSS JOIN uses AS u ON u.op = shown.op
    CROSS JOIN "values" AS v ON v.id = u.value
    UNION
    SELECT o.id
    FROM shown
    CROSS JOIN regions AS r ON r.op = shown.op
    CROSS JOIN blocks AS b ON b.region = r.id
    CROSS JOIN ops AS o ON o.id IN (SELECT id FROM ops WHERE block = b.id ORDER BY pre DESC LIMIT 3)
    UNION
    SELECT o.parent
    FROM needed
    CROSS JOIN ops AS o ON o.id = needed.op
)
SELECT op FROM needed;
