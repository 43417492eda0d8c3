-- reads: _suspect_places
-- Nothing follows a terminator in its block.
SELECT o.id, 'is a terminator, and must be the last operation in the parent block'
FROM _suspect_places AS s
CROSS JOIN ops AS o ON o.id = s.op
WHERE EXISTS (SELECT 1 FROM ops WHERE block = o.block AND pre > o.pre)
  AND (EXISTS (SELECT 1 FROM _op_info WHERE name = o.name AND is_terminator)
       OR EXISTS (SELECT 1 FROM successors WHERE op = o.id));
