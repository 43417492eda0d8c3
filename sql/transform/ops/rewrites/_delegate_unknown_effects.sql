-- The opt tool may know the effects of ops that irdb has to assume the worst of.
-- @handle target

-- @delegate
SELECT 1
FROM _names_without_effects AS unknown
CROSS JOIN {target} AS t
CROSS JOIN ops AS root ON root.id = t.id
CROSS JOIN ops AS o ON o.name = unknown.name AND o.pre >= root.pre AND o.pre < root.post
LIMIT 1;
