-- name: has_blocks(op)
SELECT EXISTS (SELECT 1 FROM regions WHERE op = :op)
    OR EXISTS (SELECT 1 FROM successors WHERE op = :op);

-- name: span(ops)
SELECT min(o.pre), max(o.post)
FROM _rows(:ops) AS asked
CROSS JOIN ops AS o ON o.id = asked.c0;
