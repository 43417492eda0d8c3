-- What the triggers would keep of rows that are about to be written: see src/db/bulk.h. Each list
-- begins with their key, or with that of their op.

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
