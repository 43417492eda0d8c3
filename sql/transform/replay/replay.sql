-- name: effective_steps(unit)
-- The steps that made the present state, oldest first. One that brought back an earlier state
-- stands for the steps that made that one. One that ran on another unit is listed only if it
-- changed an op of this one, as it can through a handle or SQL. A pass stands for its patterns.
WITH RECURSIVE
links (id, earlier) AS NOT MATERIALIZED (
    SELECT id, coalesce(_same_as, iif(kind = 'restore', CAST(detail AS INTEGER), parent))
    FROM steps
),
line (id) AS (
    SELECT head
    FROM sessions
    WHERE is_current
    UNION ALL
    SELECT links.earlier
    FROM line
    CROSS JOIN links ON links.id = line.id
    WHERE links.earlier < links.id
)
SELECT s.id, s.command,
       CASE WHEN s.inferred THEN 'inferred' WHEN s.unit <> :unit THEN 'elsewhere' ELSE s.kind END,
       s.detail, r.step IS NOT NULL, r.root_type, r.consumes_root, coalesce(r.new_root, -1),
       r.was_silenced, r.symbols
FROM line
CROSS JOIN steps AS s ON s.id = line.id
LEFT JOIN _replays AS r ON r.step = s.id
WHERE s._same_as IS NULL AND s.kind NOT IN ('import', 'restore', 'reread', 'pattern')
  AND (coalesce(s.unit, :unit) = :unit
       OR EXISTS (SELECT 1
                  FROM changes AS c
                  CROSS JOIN ops AS o ON o.id = c.op
                  CROSS JOIN ops AS root ON root.id = :unit
                  WHERE c.step = s.id AND o.pre BETWEEN root.pre AND root.post))
ORDER BY s.id;
