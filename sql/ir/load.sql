-- The first three give the same columns. The rest read a range of op ids at a time: the ops of a
-- function mostly have consecutive ids, so a few scans stand in for a look-up for each op.

-- name: one_op(id)
SELECT id, name, block, _attrs, _location, _line, _col
FROM ops
WHERE id = :id;

-- name: ops_inside(id)
SELECT o.id, o.name, o.block, o._attrs, o._location, o._line, o._col
FROM ops AS owner
CROSS JOIN ops AS o ON o.pre > owner.pre AND o.pre < owner.post
WHERE owner.id = :id
ORDER BY o.pre;

-- name: children(id)
SELECT o.id, o.name, o.block, o._attrs, o._location, o._line, o._col
FROM regions AS r
CROSS JOIN blocks AS b ON b.region = r.id
CROSS JOIN ops AS o ON o.block = b.id
WHERE r.op = :id
ORDER BY r.idx, r.id, b.idx, b.id, o.pre;

-- name: regions(first, last)
SELECT op, id
FROM regions
WHERE op BETWEEN :first AND :last
ORDER BY op, idx;

-- name: blocks(first, last)
SELECT r.op, r.idx, b.id
FROM regions AS r
CROSS JOIN blocks AS b ON b.region = r.id
WHERE r.op BETWEEN :first AND :last
ORDER BY r.op, r.idx, r.id, b.idx;

-- name: results(first, last)
SELECT op, id, type, _name
FROM "values"
WHERE op BETWEEN :first AND :last
ORDER BY op, idx;

-- name: arguments(block)
SELECT block, id, type, _name, _location, _line, _col
FROM "values"
WHERE block = :block
ORDER BY idx;

-- name: one_value(id)
SELECT op, id, type, _name
FROM "values"
WHERE id = :id;

-- name: operands(first, last)
SELECT op, value
FROM uses
WHERE op BETWEEN :first AND :last
ORDER BY op, idx;

-- name: successors(first, last)
SELECT op, block
FROM successors
WHERE op BETWEEN :first AND :last
ORDER BY op, idx;

-- name: block_index(id)
SELECT idx
FROM blocks
WHERE id = :id;
