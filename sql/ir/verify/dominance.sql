-- name: block(block)
SELECT b.region, b.idx, o.block, o.pre,
       coalesce(info.is_isolated, 0),
       iif(coalesce(info.is_graph, 1),
           NOT EXISTS (SELECT 1 FROM blocks WHERE region = b.region AND idx > 0), 0)
FROM blocks AS b
CROSS JOIN regions AS r ON r.id = b.region
CROSS JOIN ops AS o ON o.id = r.op
LEFT JOIN _op_info AS info ON info.name = o.name
WHERE b.id = :block;

-- name: edges(region)
-- A row for each block, in order, with each block that it branches to, if any.
SELECT b.id, target.idx
FROM blocks AS b
LEFT JOIN successors AS s
       ON s.op = (SELECT id FROM ops WHERE block = b.id ORDER BY pre DESC LIMIT 1)
LEFT JOIN blocks AS target ON target.id = s.block AND target.region = b.region
WHERE b.region = :region
ORDER BY b.idx, b.id;

-- name: point(op)
SELECT block, pre, post
FROM ops
WHERE id = :op;
