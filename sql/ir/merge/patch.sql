-- What src/ir/merge/patch.c writes, besides what the statements of sql/ir/store/ do.

-- name: follow_symbols(gone, moved, new)
-- As the triggers would: see src/db/bulk.h.
DELETE FROM symbols
WHERE op IN (SELECT c0 FROM _rows(:gone));

UPDATE symbols
SET scope = moved.c1
FROM _rows(:moved) AS moved
WHERE symbols.op = moved.c0;

INSERT OR FAIL INTO symbols (op, scope, name, visibility)
SELECT c0, c1, a.symbol_name, a.visibility
FROM _rows(:new)
CROSS JOIN _attribute_sets AS a ON a.id = c2
WHERE a.symbol_name IS NOT NULL;

-- name: relabel_ops(rows)
UPDATE OR FAIL ops
SET parent = changed.c1, block = changed.c2, pre = changed.c3, post = changed.c4
FROM _rows(:rows) AS changed
WHERE ops.id = changed.c0;

-- name: rehouse_ops(rows)
UPDATE OR FAIL ops
SET parent = changed.c1, block = changed.c2
FROM _rows(:rows) AS changed
WHERE ops.id = changed.c0;

-- name: reparent_ops(rows)
UPDATE OR FAIL ops
SET parent = changed.c1
FROM _rows(:rows) AS changed
WHERE ops.id = changed.c0;

-- name: move_blocks(rows)
UPDATE OR FAIL blocks
SET region = changed.c1, idx = changed.c2
FROM _rows(:rows) AS changed
WHERE blocks.id = changed.c0;

-- name: retarget_uses(rows)
UPDATE OR FAIL uses
SET value = changed.c2
FROM _rows(:rows) AS changed
WHERE uses.op = changed.c0 AND uses.idx = changed.c1;

-- name: note_reordered(rows)
INSERT OR IGNORE INTO temp._moved (op)
SELECT c0
FROM _rows(:rows);

-- name: add_changes(rows)
INSERT OR FAIL INTO _changes (step, op, change)
SELECT (SELECT step FROM _head), c0, c1
FROM _rows(:rows);

-- name: note_modified_ops(rows)
INSERT OR FAIL INTO _modified (op, at)
SELECT c0, (SELECT step FROM _head)
FROM _rows(:rows)
WHERE true
ON CONFLICT DO UPDATE SET at = excluded.at;
