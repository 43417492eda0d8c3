-- name: may_have_unreachable_block
SELECT EXISTS (SELECT 1 FROM blocks WHERE idx > 0);

-- name: account(created, erased, doubted)
INSERT OR FAIL INTO _changes (step, op, change)
SELECT (SELECT step FROM _head), c0, 'erased'
FROM _rows(:erased);

INSERT OR FAIL INTO _changes (step, op, change)
SELECT (SELECT step FROM _head), id, 'created'
FROM ops
WHERE id >= :created;

INSERT OR IGNORE INTO _suspect_ops (op)
SELECT c0
FROM _rows(:doubted);
