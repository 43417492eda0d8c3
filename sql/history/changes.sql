-- Recording what a step did to each op. The lists are those of src/history/delta.h.

-- name: moved_in_block(step, ops, labels_by_hand)
-- Of the ops with other labels. :labels_by_hand says that a user's SQL may have set `pre` itself,
-- which leaves no row in _moved.
SELECT c0
FROM _rows(:ops)
WHERE c0 IN _moved
   OR (:labels_by_hand AND NOT EXISTS (
           SELECT 1
           FROM ops AS o
           CROSS JOIN _old_ops AS was ON was.step = :step AND was.id = o.parent
           CROSS JOIN ops AS parent ON parent.id = was.id
           WHERE o.id = c0 AND was.pre <> parent.pre));

-- name: forget_moves
DELETE FROM _moved;

-- name: owners_of_blocks(blocks)
SELECT r.op
FROM _rows(:blocks)
CROSS JOIN blocks AS b ON b.id = c0
CROSS JOIN regions AS r ON r.id = b.region;

-- The next three give the ops whose rows in a table have changed, whether or not they are new or
-- gone.

-- name: of_successors(step)
SELECT old.op
FROM _old_successors AS old
WHERE old.step = :step
  AND old.block IS NOT (SELECT block FROM successors WHERE op = old.op AND idx = old.idx);

-- name: of_blocks(step)
SELECT r.op
FROM _old_blocks AS old
LEFT JOIN blocks AS b ON b.id = old.id
CROSS JOIN regions AS r ON r.id IN (old.region, b.region)
WHERE old.step = :step AND (b.region, b.idx) IS NOT (old.region, old.idx);

-- name: of_regions(step)
SELECT o.id
FROM _old_regions AS old
LEFT JOIN regions AS r ON r.id = old.id
CROSS JOIN ops AS o ON o.id IN (old.op, r.op)
WHERE old.step = :step AND (r.op, r.idx) IS NOT (old.op, old.idx);

-- name: op_exists(op)
SELECT 1
FROM ops
WHERE id = :op;

-- name: add_changes(step, ops, change)
INSERT OR FAIL INTO _changes (step, op, change)
SELECT :step, c0, :change
FROM _rows(:ops);

-- name: note_modified(op, step)
-- For a few, as an INSERT ... SELECT into a table with triggers first makes a scratch table.
INSERT OR FAIL INTO _modified (op, at)
VALUES (:op, :step)
ON CONFLICT DO UPDATE SET at = excluded.at;

-- name: before_noting_all(ops, step)
-- What the triggers would do: see src/db/bulk.h.
INSERT OR IGNORE INTO _old_modified (step, existed, op, at)
SELECT :step, m.op IS NOT NULL, c0, m.at
FROM _rows(:ops)
LEFT JOIN _modified AS m ON m.op = c0;

-- name: note_all_modified(ops, step)
INSERT OR REPLACE INTO _modified (op, at)
SELECT c0, :step
FROM _rows(:ops);
