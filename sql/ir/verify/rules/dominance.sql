-- reads: _suspect_uses
-- A value is defined before its uses, on every path, in a region around them.
SELECT s.op, 'operand #' || s.idx || ' does not dominate this use'
FROM _suspect_uses AS s
CROSS JOIN _operand_reach AS r USING (op, idx)
WHERE r.reach = 'undominated';
