-- Working out from a step's old rows what it did to each op. A row that ends as it began is no
-- change. Each section runs only if the step touched its table.

-- name: classify(step, is_raw)
-- Whether an op is gone, whether one is new, renamed or in another place, and whether symbols, or
-- attributes that a check may read, are involved. Raw rows may name no set of attributes at all.
SELECT max(o.id IS NULL),
       max(o.id IS NOT NULL
           AND (o.name, o.parent, o.block, o.pre) IS NOT (old.name, old.parent, old.block, old.pre)),
       max(CASE
               WHEN o._attrs < 0 OR old._attrs < 0 OR :is_raw THEN 1
               WHEN o._attrs <> old._attrs
               THEN NOT _differ_in_annotations(o.name, old._attrs, o._attrs)
           END)
FROM _old_ops AS old
LEFT JOIN ops AS o ON o.id = old.id
WHERE old.step = :step;

-- name: of_ops(step)
INSERT OR FAIL INTO _changes (step, op, change)
SELECT :step, old.id,
       CASE WHEN NOT old.existed THEN 'created' WHEN o.id IS NULL THEN 'erased' ELSE 'modified' END
FROM _old_ops AS old
LEFT JOIN ops AS o ON o.id = old.id
WHERE old.step = :step
  AND (old.existed = (o.id IS NULL) OR o.name <> old.name OR o._attrs <> old._attrs);

-- name: of_moves(step, labels_by_hand)
-- :labels_by_hand says that a user's SQL may have set `pre` itself, which leaves no row in _moved.
INSERT OR FAIL INTO _changes (step, op, change)
SELECT :step, o.id, 'moved'
FROM _old_ops AS old
CROSS JOIN ops AS o ON o.id = old.id
WHERE old.step = :step AND old.existed
  AND ((o.parent, o.block) IS NOT (old.parent, old.block)
       OR (o.pre <> old.pre AND o.id IN _moved)
       OR (o.pre <> old.pre AND :labels_by_hand AND NOT EXISTS (
               SELECT 1
               FROM _old_ops AS was
               CROSS JOIN ops AS parent ON parent.id = was.id
               WHERE was.step = :step AND was.id = o.parent AND was.pre <> parent.pre)));

DELETE FROM _moved;

-- name: of_uses(step)
-- The ops that the step made, whose ids are above those of all earlier steps, can be passed over,
-- as can those that are already recorded as changed.
INSERT OR IGNORE INTO _altered (op)
SELECT touched.op
FROM (SELECT DISTINCT op
      FROM _old_uses
      WHERE step = :step AND op <= (SELECT max(_last_op) FROM steps)) AS touched
WHERE NOT EXISTS (SELECT 1 FROM _changes WHERE step = :step AND op = touched.op AND change <> 'moved')
  AND EXISTS (SELECT 1
              FROM _old_uses AS old
              LEFT JOIN uses AS u ON u.op = old.op AND u.idx = old.idx
              WHERE old.step = :step AND old.op = touched.op AND old.value IS NOT u.value);

-- name: of_successors(step)
INSERT OR IGNORE INTO _altered (op)
SELECT old.op
FROM _old_successors AS old
WHERE old.step = :step
  AND old.block IS NOT (SELECT block FROM successors WHERE op = old.op AND idx = old.idx);

-- name: of_values(step)
-- Where each changed value was, and where it is, unless that is in a new op.
WITH holders (op, block) AS (
    SELECT old.op, old.block
    FROM _old_values AS old
    LEFT JOIN "values" AS v ON v.id = old.id
    WHERE old.step = :step AND old.existed
      AND (v.op, v.block, v.idx, v.type) IS NOT (old.op, old.block, old.idx, old.type)
    UNION ALL
    SELECT v.op, v.block
    FROM _old_values AS old
    CROSS JOIN "values" AS v ON v.id = old.id
    WHERE old.step = :step AND (v.op IS NULL OR v.op <= (SELECT max(_last_op) FROM steps))
      AND (v.op, v.block, v.idx, v.type) IS NOT (old.op, old.block, old.idx, old.type)
)
INSERT OR IGNORE INTO _altered (op)
SELECT coalesce(holders.op, r.op)
FROM holders
LEFT JOIN blocks AS b ON b.id = holders.block
LEFT JOIN regions AS r ON r.id = b.region
WHERE coalesce(holders.op, r.op) IS NOT NULL
  AND NOT EXISTS (SELECT 1 FROM _changes WHERE step = :step AND op = holders.op AND change <> 'moved');

-- name: of_blocks(step)
INSERT OR IGNORE INTO _altered (op)
SELECT r.op
FROM _old_blocks AS old
LEFT JOIN blocks AS b ON b.id = old.id
CROSS JOIN regions AS r ON r.id IN (old.region, b.region)
WHERE old.step = :step AND (b.region, b.idx) IS NOT (old.region, old.idx);

-- name: of_regions(step)
INSERT OR IGNORE INTO _altered (op)
SELECT o.id
FROM _old_regions AS old
LEFT JOIN regions AS r ON r.id = old.id
CROSS JOIN ops AS o ON o.id IN (old.op, r.op)
WHERE old.step = :step AND (r.op, r.idx) IS NOT (old.op, old.idx);

-- name: of_altered(step)
INSERT OR IGNORE INTO _changes (step, op, change)
SELECT :step, a.op, 'modified'
FROM _altered AS a
WHERE EXISTS (SELECT 1 FROM ops WHERE id = a.op)
  AND NOT EXISTS (SELECT 1 FROM _old_ops WHERE step = :step AND id = a.op AND NOT existed);

DELETE FROM _altered;

-- name: prepare
-- Ops whose rows in other tables changed, whether or not they are new or gone.
CREATE TEMP TABLE IF NOT EXISTS _altered (op INTEGER PRIMARY KEY);

-- name: recorded(step)
-- With each change as its number in src/history/review.h.
SELECT op, CASE change WHEN 'created' THEN 0 WHEN 'erased' THEN 1 WHEN 'modified' THEN 2 ELSE 3 END
FROM _changes
WHERE step = :step;

-- name: note_modified(op, step)
-- One at a time, as an INSERT ... SELECT into a table with triggers first makes a scratch table.
INSERT OR FAIL INTO _modified (op, at)
VALUES (:op, :step)
ON CONFLICT DO UPDATE SET at = excluded.at;
