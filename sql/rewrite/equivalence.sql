-- name: skeleton(op)
-- What a snapshot leaves out of the ops in an op: their regions, blocks, arguments and successors.
SELECT r.idx, ifnull(b.idx, -1), v.type, (SELECT count(*) FROM ops WHERE block = b.id), target.idx
FROM ops AS root
CROSS JOIN ops AS o ON o.pre >= root.pre AND o.pre < root.post
LEFT JOIN regions AS r ON r.op = o.id
LEFT JOIN blocks AS b ON b.region = r.id
LEFT JOIN "values" AS v ON v.block = b.id
LEFT JOIN successors AS s ON s.op = o.id
LEFT JOIN blocks AS target ON target.id = s.block
WHERE root.id = :op
ORDER BY o.pre, r.idx, b.idx, v.idx, s.idx;

-- name: has_elided_data(op)
-- Constants that were printed without their data look alike, whatever that was.
SELECT EXISTS (SELECT 1
               FROM ops AS root
               CROSS JOIN ops AS o ON o.pre >= root.pre AND o.pre < root.post
               CROSS JOIN attrs AS a ON a.op = o.id
               WHERE root.id = :op AND a.text GLOB 'dense_resource<__elided__>*');
