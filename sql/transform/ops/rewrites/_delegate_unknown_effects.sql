-- The opt tool may know the effects of ops that irdb has to assume the worst of. It would have to
-- read the whole unit, though, and ops are held as written because no tool could read them.
-- @handle target

-- With a condition on `root` alone, SQLite would scan all ops to build a Bloom filter.
-- @delegate
SELECT 1
FROM _names_without_effects AS unknown
CROSS JOIN {target} AS t
CROSS JOIN ops AS root ON root.id = t.id
CROSS JOIN ops AS o ON o.name = unknown.name AND o.pre >= root.pre AND o.pre < root.post
WHERE NOT EXISTS (SELECT 1 FROM _attribute_entries WHERE name = '' AND is_property = 0)
   OR NOT EXISTS (SELECT 1
                  FROM units AS u
                  CROSS JOIN ops AS top ON top.id = u.root
                      AND (SELECT pre FROM ops WHERE id = t.id) BETWEEN top.pre AND top.post
                  CROSS JOIN ops AS held ON held.pre BETWEEN top.pre AND top.post
                  CROSS JOIN written AS w ON w.op = held.id)
LIMIT 1;
