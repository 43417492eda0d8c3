-- name: exposed_handles
-- The temp tables and views that stand for handles have this comment in their definitions.
SELECT printf('DROP %s temp."%w"', type, name), name
FROM temp.sqlite_schema
WHERE name GLOB 'h_*' AND instr(sql, '/* a handle */');

-- name: handles_to_expose(sql)
-- The statement that makes each one. An invalidated handle is a view that fails when it is read.
WITH named AS (
    SELECT shown.table_name, h.*,
           iif(h.kind = 'param', 'pos, value, text', 'pos, id') AS columns
    FROM handles AS shown
    CROSS JOIN _handles AS h ON h.name = shown.name
    WHERE instr(lower(:sql), lower(shown.table_name))
      AND NOT EXISTS (SELECT 1 FROM temp.sqlite_schema WHERE name = shown.table_name COLLATE NOCASE)
)
SELECT CASE
           WHEN invalidated_by IS NOT NULL
               THEN printf('CREATE TEMP VIEW "%w" (%s /* a handle */) AS SELECT %s WHERE _refuse(%Q)',
                           table_name, columns, iif(kind = 'param', '0, 0, 0', '0, 0'),
                           printf('%%%s was invalidated by step %d (%s)', name, invalidated_by,
                                  (SELECT name FROM steps WHERE id = invalidated_by)))
           ELSE printf('CREATE TEMP TABLE "%w" (pos INTEGER PRIMARY KEY, %s /* a handle */); %s',
                       table_name, iif(kind = 'param', 'value, text TEXT', 'id INTEGER'),
                       printf('INSERT INTO temp."%w" SELECT %s FROM json_each(%s) AS item %s',
                              table_name,
                              iif(kind = 'param',
                                  'key, coalesce(_attribute_value(value), value), value',
                                  'row_number() OVER () - 1, item.value'),
                              printf('(SELECT items FROM _handle_lists WHERE id = %d)', list),
                              iif(kind = 'param', '',
                                  printf('WHERE EXISTS (SELECT 1 FROM "%s" WHERE id = item.value)',
                                         iif(kind = 'op', 'ops', 'values')))))
       END
FROM named;
