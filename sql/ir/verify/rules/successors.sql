-- reads: _suspect_places
-- A branch goes to a block of its own region, and never to the entry block.
SELECT o.id, 'successor #' || edge.idx || CASE
           WHEN target.id IS NULL THEN ' does not exist'
           WHEN target.idx = 0 THEN ' is an entry block, which may not have predecessors'
           ELSE ' is a block of another region'
       END
FROM _suspect_places AS s
CROSS JOIN ops AS o ON o.id = s.op
CROSS JOIN successors AS edge ON edge.op = o.id
LEFT JOIN blocks AS source ON source.id = o.block
LEFT JOIN blocks AS target ON target.id = edge.block
WHERE target.idx = 0 OR target.region IS NOT source.region;
