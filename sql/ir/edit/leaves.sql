-- What the triggers would do: see src/db/bulk.h.

-- name: keep_rows(ops, values, uses)
INSERT OR IGNORE INTO _old_ops (step, existed, id, name, parent, block, pre, post, _attrs,
                                 _location, _line, _col)
SELECT (SELECT step FROM _head), 1, c0, c1, c2, c3, c4, c5, c6, c7, c8, c9
FROM _rows(:ops);

INSERT OR IGNORE INTO _old_values (step, existed, id, op, block, idx, type, _name,
                                 _location, _line, _col)
SELECT (SELECT step FROM _head), 1, c0, c1, c2, c3, c4, c5, c6, c7, c8
FROM _rows(:values);

INSERT OR IGNORE INTO _old_uses (step, existed, op, idx, value)
SELECT (SELECT step FROM _head), 1, c0, c1, c2
FROM _rows(:uses);

-- name: keep_rows_after(op, value)
INSERT OR IGNORE INTO _old_ops (step, existed, id)
SELECT (SELECT step FROM _head), 0, id
FROM ops
WHERE id > :op;

INSERT OR IGNORE INTO _old_values (step, existed, id)
SELECT (SELECT step FROM _head), 0, id
FROM "values"
WHERE id > :value;

INSERT OR IGNORE INTO _old_uses (step, existed, op, idx)
SELECT (SELECT step FROM _head), 0, op, idx
FROM uses
WHERE op > :op;
