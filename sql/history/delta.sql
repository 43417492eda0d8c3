-- Each row that a step touched: whether it existed and what it was, then whether it exists and what
-- it is. The columns are those of the _old_ table, in their order, and the rows come by their keys.
-- With :all_gone the present rows are not looked for.

-- name: touched_ops(step, all_gone)
SELECT _scan(old.existed, old.id, old.name, old.parent, old.block, old.pre, old.post, old._attrs,
             old._location, old._line, old._col,
             new.id IS NOT NULL, new.id, new.name, new.parent, new.block, new.pre, new.post,
             new._attrs, new._location, new._line, new._col)
FROM _old_ops AS old
LEFT JOIN ops AS new ON new.id = iif(:all_gone, NULL, old.id)
WHERE old.step = :step;

-- name: touched_values(step, all_gone)
SELECT _scan(old.existed, old.id, old.op, old.block, old.idx, old.type, old._name, old._location,
             old._line, old._col,
             new.id IS NOT NULL, new.id, new.op, new.block, new.idx, new.type, new._name,
             new._location, new._line, new._col)
FROM _old_values AS old
LEFT JOIN "values" AS new ON new.id = iif(:all_gone, NULL, old.id)
WHERE old.step = :step;

-- name: touched_uses(step, all_gone)
SELECT _scan(old.existed, old.op, old.idx, old.value, new.op IS NOT NULL, new.op, new.idx, new.value)
FROM _old_uses AS old
LEFT JOIN uses AS new ON new.op = iif(:all_gone, NULL, old.op) AND new.idx = old.idx
WHERE old.step = :step;

-- name: last_earlier_op
SELECT max(_last_op)
FROM steps;
