-- What src/ir/merge/patch.c writes. It adds rows with the statements of store.sql.
-- The sections down to keep_modified do what the triggers would: see src/db/bulk.h.

-- name: follow_symbols(gone, moved, new)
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

-- name: keep_ops(rows)
INSERT OR IGNORE INTO _old_ops (step, existed, id, name, parent, block, pre, post, _attrs,
                                 _location, _line, _col)
SELECT (SELECT step FROM _head), 1, id, name, parent, block, pre, post, _attrs,
       _location, _line, _col
FROM _rows(:rows)
CROSS JOIN ops ON id = c0;

-- name: keep_new_ops(rows)
INSERT OR IGNORE INTO _old_ops (step, existed, id)
SELECT (SELECT step FROM _head), 0, c0
FROM _rows(:rows);

-- name: keep_values(rows)
INSERT OR IGNORE INTO _old_values (step, existed, id, op, block, idx, type, _name,
                                 _location, _line, _col)
SELECT (SELECT step FROM _head), 1, id, op, block, idx, type, _name,
       _location, _line, _col
FROM _rows(:rows)
CROSS JOIN "values" ON id = c0;

-- name: keep_new_values(rows)
INSERT OR IGNORE INTO _old_values (step, existed, id)
SELECT (SELECT step FROM _head), 0, c0
FROM _rows(:rows);

-- name: keep_all_uses(rows)
INSERT OR IGNORE INTO _old_uses (step, existed, op, idx, value)
SELECT (SELECT step FROM _head), 1, op, idx, value
FROM _rows(:rows)
CROSS JOIN uses ON op = c0;

-- name: keep_uses(rows)
INSERT OR IGNORE INTO _old_uses (step, existed, op, idx, value)
SELECT (SELECT step FROM _head), 1, op, idx, value
FROM _rows(:rows)
CROSS JOIN uses ON op = c0 AND idx = c1;

-- name: keep_new_uses(rows)
INSERT OR IGNORE INTO _old_uses (step, existed, op, idx)
SELECT (SELECT step FROM _head), 0, c0, c1
FROM _rows(:rows);

-- name: keep_regions(rows)
INSERT OR IGNORE INTO _old_regions (step, existed, id, op, idx)
SELECT (SELECT step FROM _head), 1, id, op, idx
FROM _rows(:rows)
CROSS JOIN regions ON id = c0;

-- name: keep_new_regions(rows)
INSERT OR IGNORE INTO _old_regions (step, existed, id)
SELECT (SELECT step FROM _head), 0, c0
FROM _rows(:rows);

-- name: keep_blocks(rows)
INSERT OR IGNORE INTO _old_blocks (step, existed, id, region, idx)
SELECT (SELECT step FROM _head), 1, id, region, idx
FROM _rows(:rows)
CROSS JOIN blocks ON id = c0;

-- name: keep_new_blocks(rows)
INSERT OR IGNORE INTO _old_blocks (step, existed, id)
SELECT (SELECT step FROM _head), 0, c0
FROM _rows(:rows);

-- name: keep_successors(rows)
INSERT OR IGNORE INTO _old_successors (step, existed, op, idx, block)
SELECT (SELECT step FROM _head), 1, op, idx, block
FROM _rows(:rows)
CROSS JOIN successors ON op = c0;

-- name: keep_new_successors(rows)
INSERT OR IGNORE INTO _old_successors (step, existed, op, idx)
SELECT (SELECT step FROM _head), 0, c0, c1
FROM _rows(:rows);

-- name: keep_modified(rows)
INSERT OR IGNORE INTO _old_modified (step, existed, op, at)
SELECT (SELECT step FROM _head), m.op IS NOT NULL, c0, m.at
FROM _rows(:rows)
LEFT JOIN _modified AS m ON m.op = c0;

-- name: delete_uses(rows)
DELETE FROM uses
WHERE op IN (SELECT c0 FROM _rows(:rows));

-- name: delete_successors(rows)
DELETE FROM successors
WHERE op IN (SELECT c0 FROM _rows(:rows));

-- name: delete_values(rows)
DELETE FROM "values"
WHERE id IN (SELECT c0 FROM _rows(:rows));

-- name: delete_blocks(rows)
DELETE FROM blocks
WHERE id IN (SELECT c0 FROM _rows(:rows));

-- name: delete_regions(rows)
DELETE FROM regions
WHERE id IN (SELECT c0 FROM _rows(:rows));

-- name: delete_ops(rows)
DELETE FROM ops
WHERE id IN (SELECT c0 FROM _rows(:rows));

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

-- name: add_lineage(rows)
INSERT OR IGNORE INTO lineage (op, step, origin)
SELECT c0, (SELECT step FROM _head), c1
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
