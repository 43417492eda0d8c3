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

-- name: add_symbols(ops)
-- As the triggers would.
INSERT OR FAIL INTO symbols (op, scope, name, visibility)
SELECT o.c0, o.c2, a.symbol_name, a.visibility
FROM _rows(:ops) AS o
CROSS JOIN _attribute_sets AS a ON a.id = o.c6
WHERE o.c6 < 0 AND a.symbol_name IS NOT NULL;

-- name: add_lineage(rows)
INSERT OR IGNORE INTO lineage (op, step, origin)
SELECT c0, (SELECT step FROM _head), c1
FROM _rows(:rows);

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

-- name: add_resource(root, section, owner, key)
INSERT OR IGNORE INTO _resources (root, section, owner, key)
VALUES (:root, :section, :owner, :key);

-- name: add_resource_piece(resource, text)
INSERT OR FAIL INTO _resource_pieces (resource, text)
VALUES (:resource, :text);
