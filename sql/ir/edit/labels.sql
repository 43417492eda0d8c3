-- name: around_op(op)
-- Like around_block: the parent, the block, and the two labels that a position lies beside.
SELECT parent, block, pre, post
FROM ops
WHERE id = :op;

-- name: around_block(block)
-- An empty block lies just before the first op of the blocks after it, or else its owner's end.
SELECT owner.id, b.id,
       (SELECT pre FROM ops WHERE block = b.id ORDER BY pre LIMIT 1),
       coalesce((SELECT post FROM ops WHERE block = b.id ORDER BY pre DESC LIMIT 1),
                (SELECT o.pre
                 FROM blocks AS later
                 CROSS JOIN ops AS o ON o.block = later.id
                 WHERE later.region = r.id AND later.idx > b.idx
                 ORDER BY later.idx, later.id, o.pre
                 LIMIT 1),
                (SELECT o.pre
                 FROM regions AS other
                 CROSS JOIN blocks AS later ON later.region = other.id
                 CROSS JOIN ops AS o ON o.block = later.id
                 WHERE other.op = r.op AND other.idx > r.idx
                 ORDER BY other.idx, other.id, later.idx, later.id, o.pre
                 LIMIT 1),
                owner.post)
FROM blocks AS b
CROSS JOIN regions AS r ON r.id = b.region
CROSS JOIN ops AS owner ON owner.id = r.op
WHERE b.id = :block;

-- name: last_op_before(label)
SELECT id
FROM ops
WHERE pre < :label
ORDER BY pre DESC
LIMIT 1;

-- name: label_after(label, parent)
SELECT min(post, coalesce((SELECT pre FROM ops WHERE pre > :label ORDER BY pre LIMIT 1), post))
FROM ops
WHERE id = :parent;

-- name: ops_between(first, last)
SELECT id, pre, post
FROM ops
WHERE pre BETWEEN :first AND :last
ORDER BY pre;

-- name: respace(pres, posts)
UPDATE ops
SET pre = spread.c1
FROM _rows(:pres) AS spread
WHERE ops.id = spread.c0;

UPDATE ops
SET post = spread.c1
FROM _rows(:posts) AS spread
WHERE ops.id = spread.c0;
