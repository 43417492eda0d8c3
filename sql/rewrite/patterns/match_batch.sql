-- Each row begins with the position of what was asked for. The indexes give the order of `idx`.

-- name: results(ops)
SELECT _scan(asked.rowid, v.id)
FROM _rows(:ops) AS asked
CROSS JOIN "values" AS v INDEXED BY _values_by_op ON v.op = asked.c0;

-- name: operands(ops)
SELECT _scan(asked.rowid, u.value)
FROM _rows(:ops) AS asked
CROSS JOIN uses AS u INDEXED BY sqlite_autoindex_uses_1 ON u.op = asked.c0;

-- name: values(values)
SELECT _scan(asked.rowid, v.type, v._name)
FROM _rows(:values) AS asked
CROSS JOIN "values" AS v ON v.id = asked.c0;
