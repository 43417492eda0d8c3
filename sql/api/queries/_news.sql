-- What the steps after :since did to the IR and the handles, as lines for the shell to print.
-- `apply` reports on its own steps.
-- @optional since

SELECT printf('step %d sql: ', id) || substr(
           iif(ops_created, printf(', %d created', ops_created), '') ||
           iif(ops_erased, printf(', %d erased', ops_erased), '') ||
           iif(ops_modified, printf(', %d modified', ops_modified), '') ||
           iif(ops_moved, printf(', %d moved', ops_moved), ''), 3)
FROM steps
WHERE id > :since AND kind = 'sql' AND outcome = 'ok'
  AND ops_created + ops_erased + ops_modified + ops_moved > 0
ORDER BY id;

SELECT printf('%%%s is invalid now', name)
FROM _handles
WHERE invalidated_by > :since AND name IN (SELECT name FROM _old_handles WHERE step > :since)
ORDER BY name;

WITH defined AS (
    SELECT h.name, h.kind, list.id AS list, list.size, list.items
    FROM _handles AS h
    CROSS JOIN _handle_lists AS list ON list.id = h.list
    WHERE h.invalidated_by IS NULL
      AND h.name IN (SELECT name FROM _old_handles WHERE step > :since)
),
lines (list, name, pos, text) AS (
    SELECT list, name, -1, printf('%%%s:', name)
    FROM defined
    WHERE size > 0
    UNION ALL
    SELECT d.list, d.name, item.key, '  ' || CASE d.kind
        WHEN 'op' THEN (
            SELECT printf('%d  %s  %s', op, coalesce(place, '?'), ir_describe(op))
            FROM locations
            WHERE op = item.value)
        WHEN 'value' THEN (
            SELECT printf('%d  %s : %s', id, coalesce(name, '(unnamed)'), type)
            FROM vals
            WHERE id = item.value)
        ELSE item.value END
    FROM defined AS d
    CROSS JOIN json_each(d.items) AS item
    WHERE item.key < 5
    UNION ALL
    SELECT list, name, size, printf('  and %d more: SELECT * FROM h_%s;', size - 5, name)
    FROM defined
    WHERE size > 5
)
SELECT text FROM lines ORDER BY list, name, pos;
