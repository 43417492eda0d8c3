-- reads: _suspect_uses
-- Every operand is a value that exists. One that another client left behind, when it deleted its
-- op, does not.
SELECT s.op, 'uses a value that does not exist, as operand #' || s.idx
FROM _suspect_uses AS s
CROSS JOIN uses AS u USING (op, idx)
LEFT JOIN "values" AS v ON v.id = u.value
WHERE v.id IS NULL
   OR (v.op IN _suspect_op_rows AND NOT EXISTS (SELECT 1 FROM ops WHERE id = v.op));
