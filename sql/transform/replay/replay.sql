-- name: effective_steps(unit)
-- Oldest first. One that ran on another unit is listed only if it changed an op of this one, as it
-- can through a handle or SQL. A pass stands for its patterns.
SELECT s.id, s.command,
       CASE WHEN s.inferred THEN 'inferred' WHEN s.unit <> :unit THEN 'elsewhere' ELSE s.kind END,
       coalesce(n.typed, s.detail), r.step IS NOT NULL, r.root_type, r.consumes_root, coalesce(r.new_root, -1),
       r.was_silenced, r.symbols, s.engine, n.temp_table,
       s.ops_created + s.ops_erased + s.ops_modified + s.ops_moved > 0
           OR EXISTS (SELECT 1 FROM steps WHERE id = s.id - 1 AND kind = 'pattern')
FROM _steps_in_effect AS line
CROSS JOIN steps AS s ON s.id = line.id
LEFT JOIN _replays AS r ON r.step = s.id
LEFT JOIN _replay_notes AS n ON n.step = s.id
WHERE s._same_as IS NULL AND s.kind NOT IN ('import', 'restore', 'reread', 'pattern', 'define')
  AND (coalesce(s.unit, :unit) = :unit
       OR EXISTS (SELECT 1
                  FROM changes AS c
                  CROSS JOIN ops AS o ON o.id = c.op
                  CROSS JOIN ops AS root ON root.id = :unit
                  WHERE c.step = s.id AND o.pre BETWEEN root.pre AND root.post))
ORDER BY s.id;

-- name: temp_tables
-- Those that a user made: irdb's own begin with _ or %, or stand for handles.
SELECT name
FROM temp.sqlite_schema
WHERE type IN ('table', 'view') AND name NOT GLOB '[_%]*' AND NOT instr(sql, '/* a handle */')
  AND name NOT IN (SELECT name FROM main.sqlite_schema);

-- name: note_temp_table(step, name)
INSERT INTO _replay_notes (step, temp_table)
SELECT id, :name
FROM steps
WHERE id = :step;
