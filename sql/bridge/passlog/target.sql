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

-- name: undumped(root, op, dumped)
-- The symbols of this kind in the unit whose names are not among those that were dumped.
SELECT o.id
FROM ops AS root
CROSS JOIN ops AS o ON o.name = :op AND o.pre BETWEEN root.pre AND root.post
CROSS JOIN symbols AS s ON s.op = o.id
WHERE root.id = :root AND o.id <> :root AND s.name NOT IN (SELECT c0 FROM _rows(:dumped))
ORDER BY o.pre;
