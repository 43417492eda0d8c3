-- What a step may have broken, for src/ir/verify/ to judge. Operands are the bulk of it, so they are
-- tried here, and only those that fail are nominated. The lists are src/history/delta.h's.

-- name: of_ops(step, ops)
INSERT OR IGNORE INTO _suspect_ops (op)
SELECT c0
FROM _rows(:ops);

-- name: of_operands(step, ops)
INSERT OR IGNORE INTO _suspect_uses (op, idx)
SELECT r.op, r.idx
FROM _rows(:ops)
CROSS JOIN _operand_reach AS r ON r.op = c0
WHERE r.reach <> 'visible';

-- name: of_users(step, ops)
-- The users of an op are inside its parent. If it now stands before that parent, which is not
-- isolated, they see it still.
WITH unsure AS (
    SELECT d.id, d.block, d.pre
    FROM _rows(:ops)
    CROSS JOIN ops AS d ON d.id = c0
    WHERE NOT EXISTS (
        SELECT 1
        FROM _old_ops AS old
        CROSS JOIN ops AS parent ON parent.id = old.parent
        WHERE old.step = :step AND old.id = c0 AND parent.block = d.block AND d.pre < parent.pre
          AND NOT EXISTS (SELECT 1 FROM _op_info WHERE name = parent.name AND is_isolated))
    LIMIT -1 -- keeps that test ahead of the joins
)
INSERT OR IGNORE INTO _suspect_uses (op, idx)
SELECT u.op, u.idx
FROM unsure AS d
CROSS JOIN "values" AS v ON v.op = d.id
CROSS JOIN uses AS u ON u.value = v.id
CROSS JOIN ops AS o ON o.id = u.op
WHERE CASE
          WHEN d.block = o.block AND d.pre < o.pre THEN FALSE
          ELSE _reach(d.block, d.pre, o.block, o.pre) <> 'visible'
      END;

-- name: of_uses(step, uses)
-- Operands whose new value is out of reach or of another type, and their ops.
INSERT OR IGNORE INTO _suspect_uses (op, idx)
SELECT r.op, r.idx
FROM _rows(:uses)
CROSS JOIN _operand_reach AS r ON r.op = c0 AND r.idx = c1
WHERE r.reach <> 'visible'
   OR r.type IS NOT coalesce((SELECT type FROM _old_values WHERE step = :step AND id = c2),
                             (SELECT type FROM "values" WHERE id = c2), 0);

INSERT OR IGNORE INTO _suspect_ops (op)
SELECT op
FROM _suspect_uses;

-- name: of_shaken_values(step, values)
INSERT OR IGNORE INTO _suspect_uses (op, idx)
SELECT u.op, u.idx
FROM _rows(:values)
CROSS JOIN uses AS u ON u.value = c0
WHERE (SELECT reach FROM _operand_reach WHERE op = u.op AND idx = u.idx) IS NOT 'visible';

-- name: of_retyped_values(step, values)
INSERT OR IGNORE INTO _suspect_ops (op)
SELECT u.op
FROM _rows(:values)
CROSS JOIN uses AS u ON u.value = c0;

-- name: of_arguments(step, blocks)
-- The ops that have these blocks, and the branches to them.
INSERT OR IGNORE INTO _suspect_ops (op)
SELECT r.op
FROM _rows(:blocks)
CROSS JOIN blocks AS b ON b.id = c0
CROSS JOIN regions AS r ON r.id = b.region
UNION ALL
SELECT s.op
FROM _rows(:blocks)
CROSS JOIN successors AS s ON s.block = c0;

-- name: of_last_ops(ops, with_insides)
-- Of a modified op, if more than attributes changed or it is a function, the last op of each block.
INSERT OR IGNORE INTO _suspect_ops (op)
SELECT last.id
FROM _rows(:ops)
CROSS JOIN regions AS r ON r.op = c0
CROSS JOIN ops AS o ON o.id = c0 AND (o._attrs < 0 OR :with_insides)
CROSS JOIN blocks AS b ON b.region = r.id
CROSS JOIN ops AS last ON last.id = (SELECT id FROM ops WHERE block = b.id ORDER BY pre DESC LIMIT 1);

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

-- name: of_arrivals(step, places)
-- The blocks whose last op is new there, and the last op that has stayed in each of them, which may
-- be its terminator.
INSERT OR IGNORE INTO _suspect_blocks (block)
SELECT c0
FROM _rows(:places)
WHERE NOT EXISTS (SELECT 1 FROM ops WHERE block = c0 AND pre > c1);

INSERT OR IGNORE INTO _suspect_places (op)
SELECT stayer.id
FROM _suspect_blocks AS s
CROSS JOIN ops AS stayer ON stayer.id = (
    SELECT o.id
    FROM ops AS o
    WHERE o.block = s.block AND NOT EXISTS (SELECT 1 FROM _old_ops WHERE step = :step AND id = o.id)
    ORDER BY o.pre DESC
    LIMIT 1
);

-- name: of_terminators(step, ops)
INSERT OR IGNORE INTO _suspect_places (op)
SELECT c0
FROM _rows(:ops);

-- name: holders(ops)
SELECT c0
FROM _rows(:ops)
WHERE EXISTS (SELECT 1 FROM regions WHERE op = c0);

-- name: of_inner_operands(step, ops)
INSERT OR IGNORE INTO _suspect_uses (op, idx)
SELECT r.op, r.idx
FROM _rows(:ops)
CROSS JOIN ops AS o ON o.id = c0
CROSS JOIN ops AS inside ON inside.pre > o.pre AND inside.pre <= o.post
CROSS JOIN _operand_reach AS r ON r.op = inside.id
WHERE r.reach <> 'visible';

-- name: of_insides(step, ops)
-- The blocks of these ops, and whatever in them has to do with a symbol.
INSERT OR IGNORE INTO _suspect_blocks (block)
SELECT b.id
FROM _rows(:ops)
CROSS JOIN regions AS r ON r.op = c0
CROSS JOIN blocks AS b ON b.region = r.id;

INSERT OR IGNORE INTO _suspect_ops (op)
SELECT inside.id
FROM _rows(:ops)
CROSS JOIN ops AS o ON o.id = c0
CROSS JOIN ops AS inside ON inside.pre BETWEEN o.pre AND o.post
WHERE +inside._attrs < 0;

-- name: of_children(step, ops)
INSERT OR IGNORE INTO _suspect_ops (op)
SELECT child.id
FROM _rows(:ops)
CROSS JOIN ops AS child ON child.parent = c0;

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

-- name: of_branches(step)
INSERT OR IGNORE INTO _suspect_places (op)
SELECT op FROM _old_successors WHERE step = :step;

-- name: rerouted(step, moved)
-- Another edge or block can change what dominates what, anywhere in a region of several blocks.
-- These ops have such a region.
SELECT o.parent
FROM (SELECT op FROM _old_successors WHERE step = :step
      UNION ALL
      SELECT op FROM _rows(:moved) CROSS JOIN successors ON op = c0) AS branch
CROSS JOIN ops AS o ON o.id = branch.op
UNION ALL
SELECT r.op
FROM _old_blocks AS old
CROSS JOIN blocks AS b ON b.id = old.id
CROSS JOIN regions AS r ON r.id = b.region
WHERE old.step = :step AND (b.idx > 0 OR old.idx > 0);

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
