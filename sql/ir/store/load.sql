-- These hand their rows to _scan(), in the order of the indexes that they name.
--
-- The first four give ops, in the same columns. The next five read a range of op ids at a time: the
-- ops of a function mostly have consecutive ids, so a few scans stand in for a look-up for each op.

-- name: one_op(id)
SELECT _scan(id, name, block, _attrs, _location, _line, _col)
FROM ops
WHERE id = :id;

-- name: ops_inside(id)
SELECT _scan(o.id, o.name, o.block, o._attrs, o._location, o._line, o._col)
FROM ops AS owner
CROSS JOIN ops AS o INDEXED BY _ops_by_pre ON o.pre > owner.pre AND o.pre < owner.post
WHERE owner.id = :id;

-- name: ops_inside_unlocated(id)
SELECT _scan(o.id, o.name, o.block, o._attrs)
FROM ops AS owner
CROSS JOIN ops AS o INDEXED BY _ops_by_pre ON o.pre > owner.pre AND o.pre < owner.post
WHERE owner.id = :id;

-- name: children(id)
SELECT _scan(o.id, o.name, o.block, o._attrs, o._location, o._line, o._col)
FROM regions AS r
CROSS JOIN blocks AS b ON b.region = r.id
CROSS JOIN ops AS o INDEXED BY _ops_by_block ON o.block = b.id
WHERE r.op = :id;

-- name: regions(first, last)
SELECT _scan(op, id)
FROM regions INDEXED BY _regions_by_op
WHERE op BETWEEN :first AND :last;

-- name: blocks(first, last)
SELECT _scan(r.op, r.idx, b.id)
FROM regions AS r INDEXED BY _regions_by_op
CROSS JOIN blocks AS b INDEXED BY _blocks_by_region ON b.region = r.id
WHERE r.op BETWEEN :first AND :last;

-- name: results(first, last)
SELECT _scan(op, id, type, _name)
FROM "values" INDEXED BY _values_by_op
WHERE op BETWEEN :first AND :last;

-- name: operands(first, last)
SELECT _scan(op, value)
FROM uses INDEXED BY sqlite_autoindex_uses_1
WHERE op BETWEEN :first AND :last;

-- name: successors(first, last)
SELECT _scan(op, block)
FROM successors INDEXED BY sqlite_autoindex_successors_1
WHERE op BETWEEN :first AND :last;

-- name: arguments(block)
SELECT _scan(block, id, type, _name, _location, _line, _col)
FROM "values" INDEXED BY _values_by_block
WHERE block = :block;

-- name: one_value(id)
SELECT _scan(op, id, type, _name)
FROM "values"
WHERE id = :id;

-- name: attributes(op)
SELECT _attrs
FROM ops
WHERE id = :op;

-- name: block_index(id)
SELECT idx
FROM blocks
WHERE id = :id;

-- name: block_ends(id)
-- The last three ops of each region's entry block: enough to tell a body of one op and a terminator.
SELECT _scan(o.id, o.name, o.block, o._attrs, o._location, o._line, o._col)
FROM regions AS r
CROSS JOIN blocks AS b ON b.region = r.id AND b.idx = 0
CROSS JOIN ops AS o INDEXED BY _ops_by_block ON o.block = b.id
WHERE r.op = :id
  AND o.pre >= (SELECT min(pre)
                FROM (SELECT pre FROM ops WHERE block = b.id ORDER BY pre DESC LIMIT 3));

-- name: chosen_ops(id, chosen)
SELECT _scan(o.id, o.name, o.block, o._attrs, o._location, o._line, o._col)
FROM ops AS owner
CROSS JOIN ops AS o INDEXED BY _ops_by_pre ON o.pre IN (
    SELECT pre
    FROM ops
    WHERE id IN (SELECT c0 FROM _rows(:chosen)) AND +pre > owner.pre AND +pre < owner.post
)
WHERE owner.id = :id;
