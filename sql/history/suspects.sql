-- What a step may have broken, for src/ir/verify/ to judge. Operands are the bulk of it, so they are
-- tried here, and only those that fail are nominated.

-- name: of_uses(step)
INSERT OR IGNORE INTO _suspect_uses (op, idx)
SELECT r.op, r.idx
FROM _old_uses AS old
CROSS JOIN _operand_reach AS r ON r.op = old.op AND r.idx = old.idx
WHERE old.step = :step AND r.reach <> 'visible';

-- name: of_operand_types(step)
-- Ops that were there before, and have gained or lost an operand, or have one of another type.
INSERT OR IGNORE INTO _suspect_ops (op)
SELECT old.op
FROM _changes AS c
CROSS JOIN _old_uses AS old ON old.step = :step AND old.op = c.op
WHERE c.step = :step AND c.change = 'modified'
  AND coalesce((SELECT type FROM "values" WHERE id = old.value),
               (SELECT type FROM _old_values WHERE step = :step AND id = old.value), 0)
      IS NOT (SELECT v.type
              FROM uses AS u
              CROSS JOIN "values" AS v ON v.id = u.value
              WHERE u.op = old.op AND u.idx = old.idx);

-- name: of_values(step)
-- The users of values that are gone or have another home or type; the ops whose results have
-- changed; and the blocks whose arguments have, with the branches to them.
INSERT OR IGNORE INTO _suspect_uses (op, idx)
SELECT u.op, u.idx
FROM _old_values AS old
CROSS JOIN uses AS u ON u.value = old.id
WHERE old.step = :step
  AND (old.existed OR NOT EXISTS (SELECT 1 FROM "values" WHERE id = old.id));

INSERT OR IGNORE INTO _suspect_ops (op)
SELECT u.op
FROM _old_values AS old
CROSS JOIN "values" AS v ON v.id = old.id AND v.type IS NOT old.type
CROSS JOIN uses AS u ON u.value = old.id
WHERE old.step = :step AND old.existed
UNION ALL
SELECT c.op
FROM _changes AS c
WHERE c.step = :step AND c.change = 'modified'
  AND EXISTS (SELECT 1
              FROM "values" AS v
              CROSS JOIN _old_values AS old ON old.step = :step AND old.id = v.id
              WHERE v.op = c.op)
UNION ALL
SELECT o.id
FROM _old_values AS old
CROSS JOIN ops AS o ON o.id = old.op
WHERE old.step = :step AND old.existed;

WITH retyped (block) AS MATERIALIZED (
    SELECT block FROM _old_values WHERE step = :step AND block IS NOT NULL
    UNION
    SELECT v.block
    FROM _old_values AS old
    CROSS JOIN "values" AS v ON v.id = old.id
    WHERE old.step = :step AND old.op IS NULL AND v.block IS NOT NULL
)
INSERT OR IGNORE INTO _suspect_ops (op)
SELECT r.op
FROM retyped
CROSS JOIN blocks AS b ON b.id = retyped.block
CROSS JOIN regions AS r ON r.id = b.region
UNION ALL
SELECT s.op
FROM retyped
CROSS JOIN successors AS s ON s.block = retyped.block;

-- name: of_ops(step, with_insides)
-- Ops that are new, or have another name, parent or attributes; and of a changed op, if more than
-- attributes changed or it is a function, the last op of each block.
INSERT OR IGNORE INTO _suspect_ops (op)
SELECT o.id
FROM _old_ops AS old
CROSS JOIN ops AS o ON o.id = old.id
WHERE old.step = :step AND (o.name, o._attrs, o.parent) IS NOT (old.name, old._attrs, old.parent)
UNION ALL
SELECT last.id
FROM _changes AS c
CROSS JOIN regions AS r ON r.op = c.op
CROSS JOIN ops AS o ON o.id = c.op AND (o._attrs < 0 OR :with_insides)
CROSS JOIN blocks AS b ON b.region = r.id
CROSS JOIN ops AS last ON last.id = (SELECT id FROM ops WHERE block = b.id ORDER BY pre DESC LIMIT 1)
WHERE c.step = :step AND c.change = 'modified';

-- name: of_departures(step)
-- The blocks that a terminator may have left. Any other op was last only in a block that needs no
-- terminator, or whose lack of one is tolerated.
INSERT OR IGNORE INTO _suspect_blocks (block)
SELECT old.block
FROM _old_ops AS old
WHERE old.step = :step AND old.block IS NOT NULL
  AND (NOT EXISTS (SELECT 1 FROM _op_info WHERE name = old.name AND NOT is_terminator)
       OR (EXISTS (SELECT 1 FROM _tolerated)
           AND NOT EXISTS (SELECT 1 FROM ops WHERE block = old.block AND pre > old.pre)));

-- name: of_arrivals(step)
-- The blocks whose last op is new there; the last op that has stayed in each of them, which may be
-- its terminator; and the terminators that have arrived.
INSERT OR IGNORE INTO _suspect_blocks (block)
SELECT o.block
FROM _old_ops AS old
CROSS JOIN ops AS o ON o.id = old.id
WHERE old.step = :step AND o.block IS NOT NULL
  AND NOT EXISTS (SELECT 1 FROM ops WHERE block = o.block AND pre > o.pre);

INSERT OR IGNORE INTO _suspect_places (op)
SELECT stayer.id
FROM _suspect_blocks AS s
CROSS JOIN ops AS stayer ON stayer.id = (
    SELECT o.id
    FROM ops AS o
    WHERE o.block = s.block AND NOT EXISTS (SELECT 1 FROM _old_ops WHERE step = :step AND id = o.id)
    ORDER BY o.pre DESC
    LIMIT 1
)
UNION ALL
SELECT o.id
FROM _old_ops AS old
CROSS JOIN ops AS o ON o.id = old.id
WHERE old.step = :step
  AND NOT EXISTS (SELECT 1 FROM _op_info WHERE name = o.name AND NOT is_terminator);

-- name: of_moves(step)
-- All that is inside an op that has moved or has another name, and the users of its results.
DELETE FROM _unsettled;

INSERT OR IGNORE INTO _unsettled (op, pre, post, is_renamed, is_plain)
SELECT o.id, o.pre, o.post, o.name <> old.name,
       o._attrs >= 0 AND NOT EXISTS (SELECT 1 FROM regions WHERE op = o.id)
FROM _changes AS c
CROSS JOIN _old_ops AS old ON old.step = :step AND old.id = c.op
CROSS JOIN ops AS o ON o.id = c.op
WHERE c.step = :step AND c.change IN ('moved', 'modified')
  AND (c.change = 'moved' OR o.name <> old.name);

INSERT OR IGNORE INTO _suspect_uses (op, idx)
SELECT r.op, r.idx
FROM _unsettled AS o
CROSS JOIN ops AS inside ON inside.pre BETWEEN o.pre AND o.post
CROSS JOIN _operand_reach AS r ON r.op = inside.id
WHERE NOT o.is_plain AND r.reach <> 'visible'
UNION ALL
SELECT r.op, r.idx
FROM _unsettled AS o
CROSS JOIN _operand_reach AS r ON r.op = o.op
WHERE o.is_plain AND r.reach <> 'visible'
UNION ALL
SELECT r.op, r.idx
FROM _unsettled AS o
CROSS JOIN "values" AS v ON v.op = o.op
CROSS JOIN _operand_reach AS r ON r.value = v.id
WHERE r.reach <> 'visible';

INSERT OR IGNORE INTO _suspect_blocks (block)
SELECT b.id
FROM _unsettled AS o
CROSS JOIN regions AS r ON r.op = o.op
CROSS JOIN blocks AS b ON b.region = r.id
WHERE NOT o.is_plain;

INSERT OR IGNORE INTO _suspect_ops (op)
SELECT inside.id
FROM _unsettled AS o
CROSS JOIN ops AS inside ON inside.pre BETWEEN o.pre AND o.post
WHERE NOT o.is_plain AND +inside._attrs < 0
UNION ALL
SELECT child.id
FROM _unsettled AS o
CROSS JOIN ops AS child ON child.parent = o.op
WHERE o.is_renamed;

-- name: of_blocks(step)
-- Blocks that are new or have moved, the branches to them, and the users of their arguments.
INSERT OR IGNORE INTO _suspect_blocks (block)
SELECT id FROM _old_blocks WHERE step = :step;

INSERT OR IGNORE INTO _suspect_places (op)
SELECT s.op
FROM _old_blocks AS old
CROSS JOIN successors AS s ON s.block = old.id
WHERE old.step = :step;

INSERT OR IGNORE INTO _suspect_uses (op, idx)
SELECT r.op, r.idx
FROM _old_blocks AS old
CROSS JOIN "values" AS v ON v.block = old.id
CROSS JOIN _operand_reach AS r ON r.value = v.id
WHERE old.step = :step AND old.existed AND r.reach <> 'visible';

-- name: of_control_flow(step)
-- Another edge or block can change what dominates what, anywhere in a region of several blocks.
INSERT OR IGNORE INTO _suspect_places (op)
SELECT op FROM _old_successors WHERE step = :step;

WITH rerouted (op) AS (
    SELECT o.parent
    FROM _old_successors AS old
    CROSS JOIN ops AS o ON o.id = old.op
    WHERE old.step = :step
    UNION
    SELECT o.parent
    FROM _old_ops AS old
    CROSS JOIN successors AS s ON s.op = old.id
    CROSS JOIN ops AS o ON o.id = old.id
    WHERE old.step = :step AND o.block <> old.block
    UNION
    SELECT r.op
    FROM _old_blocks AS old
    CROSS JOIN blocks AS b ON b.id = old.id
    CROSS JOIN regions AS r ON r.id = b.region
    WHERE old.step = :step AND (b.idx > 0 OR old.idx > 0)
)
INSERT OR IGNORE INTO _suspect_uses (op, idx)
SELECT r.op, r.idx
FROM rerouted
CROSS JOIN ops AS o ON o.id = rerouted.op
CROSS JOIN ops AS inside ON inside.pre BETWEEN o.pre AND o.post
CROSS JOIN _operand_reach AS r ON r.op = inside.id
WHERE r.reach <> 'visible';

-- name: of_parts(step)
-- Ops whose regions, blocks or successors have changed.
INSERT OR IGNORE INTO _suspect_ops (op)
SELECT op FROM _old_successors WHERE step = :step
UNION ALL
SELECT op FROM _old_regions WHERE step = :step AND existed
UNION ALL
SELECT r.op FROM _old_regions AS old CROSS JOIN regions AS r USING (id) WHERE old.step = :step
UNION ALL
SELECT r.op
FROM _old_blocks AS old
CROSS JOIN regions AS r ON r.id = old.region
WHERE old.step = :step;

-- name: of_block_ends
-- An op is held to the last op of each of its blocks.
INSERT OR IGNORE INTO _suspect_ops (op)
SELECT o.parent
FROM _suspect_ops AS s
CROSS JOIN ops AS o ON o.id = s.op
WHERE o.parent IS NOT NULL
  AND NOT EXISTS (SELECT 1 FROM _op_info WHERE name = o.name AND NOT is_terminator)
UNION ALL
SELECT r.op
FROM _suspect_blocks AS s
CROSS JOIN blocks AS b ON b.id = s.block
CROSS JOIN regions AS r ON r.id = b.region;

-- name: of_symbols(step)
-- Whatever refers to a symbol as it was, and the later of two that now have the same name.
INSERT OR IGNORE INTO _suspect_ops (op)
SELECT o.id
FROM _old_symbols AS old
CROSS JOIN _symbol_refs AS r ON r.leaf = old.name
CROSS JOIN ops AS o ON o._attrs = r.attrs AND o._attrs < 0
WHERE old.step = :step
UNION ALL
SELECT max(s.op, namesake.op)
FROM _old_symbols AS old
CROSS JOIN symbols AS s ON s.op = old.op
CROSS JOIN symbols AS namesake ON namesake.name = s.name AND namesake.scope = s.scope
WHERE old.step = :step AND namesake.op <> s.op;

-- name: of_raw_rows(step)
-- Every op and block that a touched row names or named, and the neighbours that may be left
-- misnumbered or outside their parent.
INSERT OR IGNORE INTO _suspect_op_rows (op)
SELECT op
FROM (
    SELECT id AS op FROM _old_ops WHERE step = :step
    UNION ALL SELECT op FROM _old_uses WHERE step = :step
    UNION ALL SELECT op FROM _old_successors WHERE step = :step
    UNION ALL SELECT op FROM _old_symbols WHERE step = :step
    UNION ALL SELECT root FROM _old_units WHERE step = :step
    UNION ALL SELECT op FROM _old_values WHERE step = :step
    UNION ALL SELECT op FROM _old_regions WHERE step = :step
    UNION ALL
    SELECT v.op FROM _old_values AS old CROSS JOIN "values" AS v USING (id) WHERE step = :step
    UNION ALL
    SELECT r.op FROM _old_regions AS old CROSS JOIN regions AS r USING (id) WHERE step = :step
    UNION ALL
    SELECT child.id
    FROM _old_ops AS old
    CROSS JOIN ops AS o ON o.id = old.id AND (o.pre, o.post) <> (old.pre, old.post)
    CROSS JOIN ops AS child ON child.parent = o.id
    WHERE old.step = :step
    UNION ALL
    SELECT o.id FROM _old_blocks AS old CROSS JOIN ops AS o ON o.block = old.id WHERE step = :step
    UNION ALL
    SELECT o.id
    FROM _old_regions AS old
    CROSS JOIN blocks AS b ON b.region = old.id
    CROSS JOIN ops AS o ON o.block = b.id
    WHERE old.step = :step
)
WHERE typeof(op) = 'integer';

INSERT OR IGNORE INTO _suspect_block_rows (block)
SELECT block
FROM (
    SELECT id AS block FROM _old_blocks WHERE step = :step
    UNION ALL SELECT block FROM _old_values WHERE step = :step
    UNION ALL
    SELECT v.block FROM _old_values AS old CROSS JOIN "values" AS v USING (id) WHERE step = :step
    UNION ALL
    SELECT b.id
    FROM _old_blocks AS old
    CROSS JOIN blocks AS b ON b.region = old.region AND b.idx = old.idx + 1
    WHERE old.step = :step
    UNION ALL
    SELECT b.id FROM _old_regions AS old CROSS JOIN blocks AS b ON b.region = old.id WHERE step = :step
)
WHERE typeof(block) = 'integer';

-- name: too_deep(step, deepest)
-- Whether an op with regions is now inside `deepest` others, because it or one around it is new or
-- has moved.
WITH RECURSIVE outwards (op, depth) AS (
    SELECT holder.parent, 1
    FROM _changes AS c
    CROSS JOIN regions AS r ON r.op = c.op AND r.idx = 0
    CROSS JOIN ops AS o ON o.id = c.op
    CROSS JOIN ops AS holder ON holder.pre BETWEEN o.pre AND iif(c.change = 'moved', o.post, o.pre)
    WHERE c.step = :step AND c.change IN ('created', 'moved')
      AND EXISTS (SELECT 1 FROM regions WHERE op = holder.id)
    UNION
    SELECT o.parent, depth + 1
    FROM outwards
    CROSS JOIN ops AS o ON o.id = outwards.op
    CROSS JOIN ops AS around ON around.id = o.parent AND around.pre < o.pre
    WHERE depth < :deepest
)
SELECT 1
FROM outwards
WHERE depth = :deepest
LIMIT 1;

-- name: reused_id(step)
SELECT old.id
FROM _old_ops AS old
CROSS JOIN ops AS o ON o.id = old.id
WHERE old.step = :step AND NOT old.existed AND old.id <= (SELECT max(_last_op) FROM steps);

-- name: prepare
-- A plain op has no regions, and nothing to do with symbols.
CREATE TEMP TABLE IF NOT EXISTS _unsettled (
    op INTEGER PRIMARY KEY, pre INTEGER, post INTEGER, is_renamed INTEGER, is_plain INTEGER
);
