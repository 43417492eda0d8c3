-- name: last_ids
SELECT op, value, region, block
FROM _last_ids;

-- name: clone(ranks, substitutes, first, stride, parent, block, op, value, region, last_block)
-- Copies a run of ops into free labels. The last four arguments are the highest ids so far, which
-- the copies are numbered from. A reference to something that is not copied stays as it is.
DELETE FROM _op_copies;
DELETE FROM _region_copies;
DELETE FROM _block_copies;
DELETE FROM _value_copies;
DELETE FROM _substitutes;

INSERT OR FAIL INTO _substitutes (old, new)
SELECT c0, c1
FROM _rows(:substitutes);

INSERT OR FAIL INTO _op_copies (old, new, pre, post)
SELECT c0, :op + 1 + rowid, :first + c1 * :stride, :first + c2 * :stride
FROM _rows(:ranks);

INSERT OR FAIL INTO _region_copies (old)
SELECT r.id
FROM _op_copies AS o
CROSS JOIN regions AS r ON r.op = o.old;

INSERT OR FAIL INTO _block_copies (old)
SELECT b.id
FROM _region_copies AS r
CROSS JOIN blocks AS b ON b.region = r.old;

INSERT OR FAIL INTO _value_copies (old)
SELECT v.id
FROM _op_copies AS o
CROSS JOIN "values" AS v ON v.op = o.old
UNION ALL
SELECT v.id
FROM _block_copies AS b
CROSS JOIN "values" AS v ON v.block = b.old;

INSERT OR FAIL INTO ops (id, name, parent, block, pre, post, _attrs, _location, _line, _col)
SELECT copy.new, o.name,
       coalesce((SELECT new FROM _op_copies WHERE old = o.parent), :parent),
       coalesce((SELECT :last_block + n FROM _block_copies WHERE old = o.block), :block),
       copy.pre, copy.post, o._attrs, o._location, o._line, o._col
FROM _op_copies AS copy
CROSS JOIN ops AS o ON o.id = copy.old;

INSERT OR FAIL INTO regions (id, op, idx)
SELECT :region + copy.n, (SELECT new FROM _op_copies WHERE old = r.op), r.idx
FROM _region_copies AS copy
CROSS JOIN regions AS r ON r.id = copy.old;

INSERT OR FAIL INTO blocks (id, region, idx)
SELECT :last_block + copy.n, (SELECT :region + n FROM _region_copies WHERE old = b.region), b.idx
FROM _block_copies AS copy
CROSS JOIN blocks AS b ON b.id = copy.old;

INSERT OR FAIL INTO "values" (id, op, block, idx, type, _name, _location, _line, _col)
SELECT :value + copy.n,
       (SELECT new FROM _op_copies WHERE old = v.op),
       (SELECT :last_block + n FROM _block_copies WHERE old = v.block),
       v.idx, v.type, v._name, v._location, v._line, v._col
FROM _value_copies AS copy
CROSS JOIN "values" AS v ON v.id = copy.old;

INSERT OR FAIL INTO uses (op, idx, value)
SELECT copy.new, u.idx,
       coalesce((SELECT :value + n FROM _value_copies WHERE old = u.value),
                (SELECT new FROM _substitutes WHERE old = u.value),
                u.value)
FROM _op_copies AS copy
CROSS JOIN uses AS u ON u.op = copy.old;

INSERT OR FAIL INTO successors (op, idx, block)
SELECT copy.new, s.idx,
       coalesce((SELECT :last_block + n FROM _block_copies WHERE old = s.block), s.block)
FROM _op_copies AS copy
CROSS JOIN successors AS s ON s.op = copy.old;

-- An op made in this same step may never reach the history, so its own origin stands for it.
INSERT OR FAIL INTO lineage (op, step, origin)
SELECT copy.new, head.step,
       coalesce((SELECT origin FROM lineage WHERE op = copy.old AND step = head.step), copy.old)
FROM _head AS head
CROSS JOIN _op_copies AS copy;

-- name: copied_operands(op, value)
-- The operands that a copy of the op would have had in the last clone.
SELECT coalesce((SELECT :value + n FROM _value_copies WHERE old = u.value),
                (SELECT new FROM _substitutes WHERE old = u.value),
                u.value)
FROM uses AS u
WHERE u.op = :op
ORDER BY u.idx;
