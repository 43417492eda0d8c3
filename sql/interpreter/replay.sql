-- name: effective_steps(unit)
-- The steps that made the present state, oldest first. One that brought back an earlier state
-- stands for the steps that made that one.
WITH RECURSIVE line (id) AS (
    SELECT head
    FROM sessions
    WHERE is_current
    UNION ALL
    SELECT coalesce(s._same_as, s.parent)
    FROM line
    CROSS JOIN steps AS s ON s.id = line.id
    WHERE coalesce(s._same_as, s.parent) < s.id
)
SELECT s.id, s.command, iif(s.inferred, 'inferred', s.kind), s.text, r.step IS NOT NULL,
       r.root_type, r.consumes_root, coalesce(r.new_root, -1), r.was_silenced, r.symbols
FROM line
CROSS JOIN steps AS s ON s.id = line.id
LEFT JOIN _replays AS r ON r.step = s.id
WHERE s._same_as IS NULL AND s.kind <> 'import' AND coalesce(s.unit, :unit) = :unit
ORDER BY s.id;
