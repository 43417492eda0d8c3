-- name: candidates(root, op, symbol, children)
-- The ops of the unit that a dump of this op and symbol could be of, the likeliest first: by how
-- many of the symbols in the dump they hold, and then the root.
SELECT o.id,
       2 * (SELECT count(*)
            FROM _rows(:children) AS child
            CROSS JOIN symbols AS s ON s.name = child.c0 AND s.scope = o.id)
       + (o.id = :root) AS score
FROM (SELECT op AS id FROM symbols WHERE name = :symbol
      UNION ALL
      SELECT id
      FROM ops
      WHERE :symbol IS NULL AND name = :op AND id NOT IN (SELECT op FROM symbols)) AS named
CROSS JOIN ops AS o ON o.id = named.id
CROSS JOIN ops AS root ON root.id = :root
WHERE o.name = :op AND o.pre BETWEEN root.pre AND root.post
ORDER BY score DESC
LIMIT 2;

-- name: body(root)
SELECT b.id
FROM regions AS r
CROSS JOIN blocks AS b ON b.region = r.id
WHERE r.op = :root;
