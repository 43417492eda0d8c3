-- Fails unless every op of {target} is loop-like.
-- @handle target

-- @fail silenceable
SELECT 'expected a loop-like op, but got ''' || o.name || '''' AS message,
       'target op' AS note, o.id AS op
FROM {target} AS t
CROSS JOIN ops AS o ON o.id = t.id
WHERE NOT EXISTS (SELECT 1 FROM _loop_info WHERE name = o.name)
LIMIT 1;
