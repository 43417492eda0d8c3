-- reads: _suspect_uses
-- Nothing inside a function, a module or another isolated op uses a value from outside it.
SELECT s.op, 'using value defined outside the region, which is isolated from above, as operand #'
             || s.idx
FROM _suspect_uses AS s
CROSS JOIN _operand_reach AS r USING (op, idx)
WHERE r.reach = 'isolated';
