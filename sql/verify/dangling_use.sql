-- reads: _suspect_uses
-- Every operand is a value that exists.
SELECT s.op, 'uses a value that does not exist, as operand #' || s.idx
FROM _suspect_uses AS s
CROSS JOIN uses AS u USING (op, idx)
WHERE NOT EXISTS (SELECT 1 FROM "values" WHERE id = u.value);
