-- name: units_named(name)
-- A whole name hides the looser matches.
SELECT root
FROM units
WHERE :name IS NULL
   OR name = :name
   OR (NOT EXISTS (SELECT 1 FROM units WHERE name = :name)
       AND (substr('/' || name, -length(:name) - 1) = '/' || :name
            OR substr('/' || name, -length(:name) - 6) = '/' || :name || '.mlir'))
LIMIT 2;

-- name: unit_names
SELECT group_concat(name, ', ') || iif((SELECT count(*) FROM units) > 10, ', ...', '')
FROM (SELECT name FROM units ORDER BY root LIMIT 10);

-- name: op_with_id(id)
SELECT id
FROM ops
WHERE id = :id;

-- name: symbols_named(name, root, scope)
-- A symbol directly in a unit's root hides those of the same name that are nested deeper.
WITH candidates AS (
    SELECT o.id, o.parent IN (SELECT root FROM units) AS is_outermost
    FROM symbols AS s
    CROSS JOIN ops AS o ON o.id = s.op
    WHERE s.name = :name
      AND (:scope = 0 OR s.scope = :scope)
      AND (:root = 0 OR EXISTS (SELECT 1 FROM ops WHERE id = :root AND o.pre BETWEEN pre AND post))
)
SELECT id
FROM candidates
WHERE is_outermost OR NOT EXISTS (SELECT 1 FROM candidates WHERE is_outermost)
LIMIT 2;

-- name: op_location(op)
SELECT _location, _line, _col
FROM _every_op
WHERE id = :op;

-- name: value_location(value)
SELECT coalesce(v._location, o._location), coalesce(v._line, o._line), coalesce(v._col, o._col)
FROM "values" AS v
LEFT JOIN ops AS o ON o.id = v.op
WHERE v.id = :value;
