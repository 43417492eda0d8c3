-- name: last_ids
SELECT op, value, region, block
FROM _last_ids;

-- The columns of these are in the order of src/history/tracked.c, which the checksum depends on.

-- name: add_ops(rows)
INSERT OR FAIL INTO ops (id, name, parent, block, pre, post, _attrs, _location, _line, _col)
SELECT c0, c1, c2, c3, c4, c5, c6, c7, c8, c9
FROM _rows(:rows);

-- name: append_ops(rows)
INSERT OR FAIL INTO ops (name, parent, block, pre, post, _attrs, _location, _line, _col)
SELECT c1, c2, c3, c4, c5, c6, c7, c8, c9
FROM _rows(:rows);

-- name: add_values(rows)
INSERT OR FAIL INTO "values" (id, op, block, idx, type, _name, _location, _line, _col)
SELECT c0, c1, c2, c3, c4, c5, c6, c7, c8
FROM _rows(:rows);

-- name: append_values(rows)
INSERT OR FAIL INTO "values" (op, block, idx, type, _name, _location, _line, _col)
SELECT c1, c2, c3, c4, c5, c6, c7, c8
FROM _rows(:rows);

-- name: add_uses(rows)
INSERT OR FAIL INTO uses (op, idx, value)
SELECT c0, c1, c2
FROM _rows(:rows);

-- name: add_regions(rows)
INSERT OR FAIL INTO regions (id, op, idx)
SELECT c0, c1, c2
FROM _rows(:rows);

-- name: add_blocks(rows)
INSERT OR FAIL INTO blocks (id, region, idx)
SELECT c0, c1, c2
FROM _rows(:rows);

-- name: add_successors(rows)
INSERT OR FAIL INTO successors (op, idx, block)
SELECT c0, c1, c2
FROM _rows(:rows);

-- name: before_adding(ops, values, uses, regions, blocks, successors)
-- What the triggers would do for those rows: see src/db/bulk.h.
INSERT OR IGNORE INTO _old_ops (step, existed, id)
SELECT (SELECT step FROM _head), 0, c0 FROM _rows(:ops);

INSERT OR IGNORE INTO _old_values (step, existed, id)
SELECT (SELECT step FROM _head), 0, c0 FROM _rows(:values);

INSERT OR IGNORE INTO _old_uses (step, existed, op, idx)
SELECT (SELECT step FROM _head), 0, c0, c1 FROM _rows(:uses);

INSERT OR IGNORE INTO _old_regions (step, existed, id)
SELECT (SELECT step FROM _head), 0, c0 FROM _rows(:regions);

INSERT OR IGNORE INTO _old_blocks (step, existed, id)
SELECT (SELECT step FROM _head), 0, c0 FROM _rows(:blocks);

INSERT OR IGNORE INTO _old_successors (step, existed, op, idx)
SELECT (SELECT step FROM _head), 0, c0, c1 FROM _rows(:successors);

INSERT OR FAIL INTO symbols (op, scope, name, visibility)
SELECT o.c0, o.c2, a.symbol_name, a.visibility
FROM _rows(:ops) AS o
CROSS JOIN _attribute_sets AS a ON a.id = o.c6
WHERE o.c6 < 0 AND a.symbol_name IS NOT NULL;

-- name: add_resource(root, section, owner, key)
INSERT OR IGNORE INTO _resources (root, section, owner, key)
VALUES (:root, :section, :owner, :key);

-- name: add_resource_piece(resource, text)
INSERT OR FAIL INTO _resource_pieces (resource, text)
VALUES (:resource, :text);
