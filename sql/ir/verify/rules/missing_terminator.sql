-- reads: _suspect_blocks
-- A block ends with a terminator, unless it is the only block of an op that needs none.
SELECT owner.id,
       iif(last.id IS NULL, 'has an empty block: expect at least a terminator',
           'has a block with no terminator: it ends with ''' || last.name || '''')
FROM _suspect_blocks AS s
CROSS JOIN blocks AS b ON b.id = s.block
CROSS JOIN regions AS r ON r.id = b.region
CROSS JOIN ops AS owner ON owner.id = r.op
LEFT JOIN _op_info AS owner_info ON owner_info.name = owner.name
LEFT JOIN ops AS last ON last.id = (SELECT id FROM ops WHERE block = b.id ORDER BY pre DESC LIMIT 1)
LEFT JOIN _op_info AS last_info ON last_info.name = last.name
WHERE (last.id IS NULL OR NOT last_info.is_terminator)
  AND (NOT owner_info.is_open_ended
       OR EXISTS (SELECT 1 FROM blocks WHERE region = b.region AND idx > 0));
