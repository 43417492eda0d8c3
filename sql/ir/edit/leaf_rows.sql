-- The position of an op in the list, and then the columns that src/ir/store/ writes. The indexes give
-- the order of `idx`.

-- name: ops(ops)
SELECT _scan(asked.rowid, o.id, o.name, o.parent, o.block, o.pre, o.post, o._attrs, o._location,
             o._line, o._col)
FROM _rows(:ops) AS asked
CROSS JOIN ops AS o ON o.id = asked.c0;

-- name: results(ops)
SELECT _scan(asked.rowid, v.id, v.op, v.block, v.idx, v.type, v._name, v._location, v._line, v._col)
FROM _rows(:ops) AS asked
CROSS JOIN "values" AS v INDEXED BY _values_by_op ON v.op = asked.c0;

-- name: operands(ops)
SELECT _scan(asked.rowid, u.op, u.idx, u.value)
FROM _rows(:ops) AS asked
CROSS JOIN uses AS u INDEXED BY sqlite_autoindex_uses_1 ON u.op = asked.c0;
