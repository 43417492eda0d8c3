-- The rows of some ops, with the columns that src/ir/store/ writes. Each op is the c0 of :ops.

-- name: regions_to_copy(ops)
SELECT _scan(r.id, r.op, r.idx)
FROM _rows(:ops) AS o
CROSS JOIN regions AS r ON r.op = o.c0;

-- name: blocks_to_copy(regions)
SELECT _scan(b.id, b.region, b.idx)
FROM _rows(:regions) AS r
CROSS JOIN blocks AS b ON b.region = r.c0;

-- name: results_to_copy(ops)
SELECT _scan(v.id, v.op, v.block, v.idx, v.type, v._name, v._location, v._line, v._col)
FROM _rows(:ops) AS o
CROSS JOIN "values" AS v ON v.op = o.c0;

-- name: arguments_to_copy(blocks)
SELECT _scan(v.id, v.op, v.block, v.idx, v.type, v._name, v._location, v._line, v._col)
FROM _rows(:blocks) AS b
CROSS JOIN "values" AS v ON v.block = b.c0;

-- name: ops_to_copy(ops)
-- With the ranks of its labels in their place.
SELECT _scan(o.id, o.name, o.parent, o.block, ranked.c1, ranked.c2, o._attrs, o._location,
             o._line, o._col)
FROM _rows(:ops) AS ranked
CROSS JOIN ops AS o ON o.id = ranked.c0;

-- name: uses_to_copy(ops)
SELECT _scan(u.op, u.idx, u.value)
FROM _rows(:ops) AS o
CROSS JOIN uses AS u ON u.op = o.c0;

-- name: successors_to_copy(ops)
SELECT _scan(s.op, s.idx, s.block)
FROM _rows(:ops) AS o
CROSS JOIN successors AS s ON s.op = o.c0;

-- name: add_lineage_of_copies(ops, first)
-- An op made in this same step may never reach the history, so its own origin stands for it.
INSERT OR FAIL INTO lineage (op, step, origin)
SELECT :first + o.rowid, head.step,
       coalesce((SELECT origin FROM lineage WHERE op = o.c0 AND step = head.step), o.c0)
FROM _head AS head
CROSS JOIN _rows(:ops) AS o;
