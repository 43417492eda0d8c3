-- Each list holds pairs (old, new), and no `new` is also an `old`.

-- name: replace_values(pairs)
UPDATE OR FAIL uses
SET value = pair.c1
FROM _rows(:pairs) AS pair
WHERE uses.value = pair.c0;

UPDATE OR FAIL _replaced_values
SET new = pair.c1
FROM _rows(:pairs) AS pair
WHERE _replaced_values.new = pair.c0;

INSERT OR REPLACE INTO _replaced_values (old, new)
SELECT c0, c1
FROM _rows(:pairs);

-- name: replace_ops(pairs)
UPDATE OR FAIL _replaced_ops
SET new = pair.c1
FROM _rows(:pairs) AS pair
WHERE _replaced_ops.new = pair.c0;

INSERT OR REPLACE INTO _replaced_ops (old, new)
SELECT c0, c1
FROM _rows(:pairs);

-- name: results(op)
SELECT id
FROM "values"
WHERE op = :op
ORDER BY idx;
