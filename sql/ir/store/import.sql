-- name: last_label
SELECT post
FROM ops
WHERE block IS NULL
ORDER BY pre DESC
LIMIT 1;

-- name: is_empty
SELECT NOT EXISTS (SELECT 1 FROM ops)
   AND NOT EXISTS (SELECT 1 FROM "values")
   AND NOT EXISTS (SELECT 1 FROM uses)
   AND NOT EXISTS (SELECT 1 FROM regions)
   AND NOT EXISTS (SELECT 1 FROM blocks);

-- name: note_symbols(ops)
INSERT INTO _new_symbols (op, scope, name, visibility)
SELECT o.c0, o.c1, a.symbol_name, a.visibility
FROM _rows(:ops) AS o
CROSS JOIN _attribute_sets AS a ON a.id = o.c2
WHERE a.symbol_name IS NOT NULL;
