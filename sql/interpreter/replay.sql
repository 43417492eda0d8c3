-- name: effective_steps(unit)
-- The steps that made the present state, oldest first. One that brought back an earlier state
-- stands for the steps that made that one.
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
SELECT s.id, s.command, iif(s.inferred, 'inferred', s.kind), s.detail, r.step IS NOT NULL,
       r.root_type, r.consumes_root, coalesce(r.new_root, -1), r.was_silenced, r.symbols
FROM line
CROSS JOIN steps AS s ON s.id = line.id
LEFT JOIN _replays AS r ON r.step = s.id
WHERE s._same_as IS NULL AND s.kind NOT IN ('import', 'restore')
  AND coalesce(s.unit, :unit) = :unit
ORDER BY s.id;
