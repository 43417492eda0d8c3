-- The first three describe a run of ops: whether it exists, its block, the labels that it lies
-- between, and the terminator that it leaves out.

-- name: one_op(op)
SELECT 1, block, pre, post, NULL
FROM ops
WHERE id = :op;

-- name: block_body(block)
-- What this step has made after the terminator is left out with it, so that a block can be copied to
-- its own end several times. An older op there is never left out: the block then has no terminator.
SELECT 1, b.id,
       coalesce((SELECT pre FROM ops WHERE block = b.id ORDER BY pre LIMIT 1), 1),
       coalesce(terminator.pre - 1,
                (SELECT post FROM ops WHERE block = b.id ORDER BY pre DESC LIMIT 1), 0),
       terminator.id
FROM blocks AS b
LEFT JOIN ops AS terminator ON terminator.id = (
    SELECT o.id
    FROM ops AS o
    LEFT JOIN _op_info AS info ON info.name = o.name
    WHERE o.block = b.id AND (info.is_terminator OR o.id <= (SELECT max(_last_op) FROM steps))
    ORDER BY o.pre DESC
    LIMIT 1
) AND (SELECT is_terminator FROM _op_info WHERE name = terminator.name)
WHERE b.id = :block;

-- name: whole_block(block)
SELECT 1, b.id,
       coalesce((SELECT pre FROM ops WHERE block = b.id ORDER BY pre LIMIT 1), 1),
       coalesce((SELECT post FROM ops WHERE block = b.id ORDER BY pre DESC LIMIT 1), 0),
       NULL
FROM blocks AS b
WHERE b.id = :block;

-- name: block_arguments(block)
SELECT id
FROM "values"
WHERE block = :block
ORDER BY idx;

-- name: operands(op)
SELECT value
FROM uses
WHERE op = :op
ORDER BY idx;

-- name: move(ranks, first, stride, source, parent, block)
INSERT OR IGNORE INTO _moved (op)
SELECT o.id
FROM _rows(:ranks) AS ranked
CROSS JOIN ops AS o ON o.id = ranked.c0
WHERE o.block = :source;

UPDATE OR FAIL ops
SET pre = :first + ranked.c1 * :stride,
    post = :first + ranked.c2 * :stride,
    parent = iif(ops.block = :source, :parent, ops.parent),
    block = iif(ops.block = :source, :block, ops.block)
FROM _rows(:ranks) AS ranked
WHERE ops.id = ranked.c0;

-- name: move_leaves(places)
INSERT OR IGNORE INTO _moved (op)
SELECT c0
FROM _rows(:places);

UPDATE OR FAIL ops
SET pre = place.c1, post = place.c2, parent = place.c3, block = place.c4
FROM _rows(:places) AS place
WHERE ops.id = place.c0;

-- name: add_last_block(region)
-- A stand-in, so that there is a position to make room at.
INSERT OR FAIL INTO blocks (region, idx)
SELECT id, coalesce((SELECT max(idx) + 1 FROM blocks WHERE region = :region), 0)
FROM regions
WHERE id = :region;

-- name: take_place_of(block, stand_in)
UPDATE OR FAIL ops
SET block = :block
WHERE block = :stand_in;

UPDATE OR FAIL blocks
SET idx = blocks.idx - 1
FROM blocks AS leaving
WHERE leaving.id = :block AND blocks.region = leaving.region AND blocks.idx > leaving.idx;

UPDATE OR FAIL blocks
SET (region, idx) = (SELECT region, idx FROM blocks WHERE id = :stand_in)
WHERE id = :block;

DELETE FROM blocks
WHERE id = :stand_in;
