-- name: next_step
SELECT step, checksum
FROM _head;

-- name: edited_symbols(step)
-- Rows of symbols that were updated directly, with the attribute that has to follow.
SELECT s.op, 'sym_name', s.name
FROM _old_symbols AS old
CROSS JOIN symbols AS s ON s.op = old.op
CROSS JOIN ops AS o ON o.id = s.op
CROSS JOIN _attribute_sets AS a ON a.id = o._attrs
WHERE old.step = :step AND s.name <> a.symbol_name
UNION ALL
SELECT s.op, 'sym_visibility', nullif(s.visibility, 'public')
FROM _old_symbols AS old
CROSS JOIN symbols AS s ON s.op = old.op
CROSS JOIN ops AS o ON o.id = s.op
CROSS JOIN _attribute_sets AS a ON a.id = o._attrs
WHERE old.step = :step AND s.visibility <> a.visibility
  AND s.visibility IN ('public', 'private', 'nested');

-- name: forget_lineage(step, ops)
DELETE FROM lineage
WHERE op IN (SELECT c0 FROM _rows(:ops)) AND step = :step;

-- name: live_handles
SELECT list
FROM _handles
WHERE kind <> 'param' AND invalidated_by IS NULL;

-- name: follow(list, step)
-- A new list, if the step erased anything in this one: its replacement stands for it, or nothing.
WITH items AS MATERIALIZED (
    SELECT item.value AS old,
           CASE
               WHEN h.kind = 'op'
                    AND EXISTS (SELECT 1 FROM _old_ops WHERE step = :step AND id = item.value)
               THEN (SELECT id FROM ops
                     WHERE id = coalesce((SELECT new FROM _replaced_ops WHERE old = item.value), item.value))
               WHEN h.kind <> 'op'
                    AND EXISTS (SELECT 1 FROM _old_values WHERE step = :step AND id = item.value)
               THEN (SELECT id FROM "values"
                     WHERE id = coalesce((SELECT id FROM "values" WHERE id = item.value),
                                         (SELECT new FROM _replaced_values WHERE old = item.value)))
               ELSE item.value
           END AS new
    FROM (SELECT kind FROM _handles WHERE list = :list LIMIT 1) AS h
    CROSS JOIN _handle_lists AS l ON l.id = :list
    CROSS JOIN json_each(l.items) AS item
)
INSERT OR FAIL INTO _handle_lists (size, items)
SELECT count(new), json_group_array(new) FILTER (WHERE new IS NOT NULL)
FROM items
HAVING max(new IS NOT old);

-- name: relist(old, new)
UPDATE OR FAIL _handles
SET list = :new
WHERE list = :old AND invalidated_by IS NULL;

-- name: record(kind, name, source, engine, outcome, time, user, command, unit, text, diagnostics, inferred, created, erased, modified, moved, same_as, redo, checksum)
INSERT OR FAIL INTO steps (id, parent, session, kind, name, source, engine, outcome, time, user, command,
                   unit, detail, diagnostics, inferred, ops_created, ops_erased, ops_modified,
                   ops_moved, _same_as, _redo, _last_op, _checksum)
VALUES ((SELECT step FROM _head),
        (SELECT head FROM _sessions WHERE name = (SELECT session FROM _head)),
        (SELECT session FROM _head),
        :kind, :name, :source, :engine, :outcome, :time, :user, :command,
        :unit, :text, :diagnostics, :inferred, :created, :erased, :modified, :moved, :same_as,
        :redo, coalesce((SELECT seq FROM main.sqlite_sequence WHERE name = 'ops'), 0), :checksum);

UPDATE OR FAIL _sessions
SET head = (SELECT step FROM _head)
WHERE name = (SELECT session FROM _head) AND :outcome = 'ok';

UPDATE OR FAIL _head
SET step = step + 1, checksum = :checksum;
