-- name: blame_widths
SELECT length(max(_last_op)), length(max(id)), min(max(iif(ops_created, length(name), 0)), 60)
FROM steps;

-- name: blame_op(op)
SELECT b.created, s.name, b.modified
FROM blame AS b
LEFT JOIN steps AS s ON s.id = b.created
WHERE b.op = :op;

-- name: present_ops(ops)
SELECT o.id
FROM _rows(:ops)
CROSS JOIN ops AS o ON o.id = c0
ORDER BY o.pre;

-- name: last_to_go(ops)
SELECT op, erased
FROM op_history
WHERE op IN (SELECT c0 FROM _rows(:ops))
ORDER BY erased IN _effective_steps DESC, erased DESC
LIMIT 1;

-- name: is_present(op)
SELECT EXISTS (SELECT 1 FROM ops WHERE id = :op);

-- name: any_op(op)
SELECT name, is_present,
       (SELECT max(step) FROM _old_ops WHERE existed AND id = :op),
       EXISTS (SELECT 1 FROM regions WHERE op = :op)
FROM _every_op
WHERE id = :op;

-- name: op_events(op, until, name, place, derived)
-- The step that gave out its id created it: an import has no rows in _changes.
WITH birth (step) AS (
    SELECT id FROM steps WHERE _last_op >= :op ORDER BY _last_op, id LIMIT 1
),
events (step, change) AS (
    SELECT step, 'created'
    FROM birth
    UNION ALL
    SELECT s.id, (SELECT group_concat(change, ', ') FROM _changes WHERE step = s.id AND op = :op)
    FROM birth
    CROSS JOIN steps AS s ON s.id > birth.step AND s.id <= :until
)
SELECT :op AS op, :name AS name, :place AS place, :derived AS became, s.id AS step, e.change,
       s._title AS title, s.inferred, s.source, s.session, s.time, s.user
FROM events AS e
CROSS JOIN _titled_steps AS s ON s.id = e.step
WHERE e.change IS NOT NULL
ORDER BY s.id;

-- name: origins(op)
SELECT origin, step
FROM lineage
WHERE op = :op;
