-- What the triggers would do for the large edits of this folder: see src/db/bulk.h.

-- name: before_erasing(has_regions)
INSERT OR IGNORE INTO _old_symbols (step, existed, op, scope, name, visibility)
SELECT (SELECT step FROM _head), 1, op, scope, name, visibility
FROM symbols
WHERE op IN _to_erase;

DELETE FROM symbols WHERE op IN _to_erase;

INSERT OR IGNORE INTO _old_uses (step, existed, op, idx, value)
SELECT (SELECT step FROM _head), 1, op, idx, value
FROM uses
WHERE op IN _to_erase;

INSERT OR IGNORE INTO _old_successors (step, existed, op, idx, block)
SELECT (SELECT step FROM _head), 1, op, idx, block
FROM successors
WHERE op IN _to_erase;

INSERT OR IGNORE INTO _old_regions (step, existed, id, op, idx)
SELECT (SELECT step FROM _head), 1, id, op, idx
FROM regions
WHERE :has_regions AND op IN _to_erase;

INSERT OR IGNORE INTO _old_blocks (step, existed, id, region, idx)
SELECT (SELECT step FROM _head), 1, id, region, idx
FROM blocks
WHERE id IN _blocks_to_erase;

INSERT OR IGNORE INTO _old_values (step, existed, id, op, block, idx, type, _name, _location, _line,
                                   _col)
SELECT (SELECT step FROM _head), 1, id, op, block, idx, type, _name, _location, _line, _col
FROM "values"
WHERE id IN _values_to_erase;

INSERT OR IGNORE INTO _old_ops (step, existed, id, name, parent, block, pre, post, _attrs, _location,
                                _line, _col)
SELECT (SELECT step FROM _head), 1, id, name, parent, block, pre, post, _attrs, _location, _line, _col
FROM ops
WHERE id IN _to_erase;

-- name: before_replacing_values(pairs)
INSERT OR IGNORE INTO _old_uses (step, existed, op, idx, value)
SELECT (SELECT step FROM _head), 1, u.op, u.idx, u.value
FROM _rows(:pairs) AS pair
CROSS JOIN uses AS u ON u.value = pair.c0;

-- name: before_moving_leaves(places)
UPDATE OR FAIL symbols
SET scope = place.c3
FROM _rows(:places) AS place
WHERE symbols.op = place.c0;

INSERT OR IGNORE INTO _old_ops (step, existed, id, name, parent, block, pre, post, _attrs, _location,
                                _line, _col)
SELECT (SELECT step FROM _head), 1, id, name, parent, block, pre, post, _attrs, _location, _line, _col
FROM _rows(:places) AS place
CROSS JOIN ops ON id = place.c0;
