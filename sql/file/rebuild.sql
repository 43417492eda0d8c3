-- name: spell_drop(type, name)
SELECT printf('DROP %s IF EXISTS main."%w"', :type, :name);

-- name: spell_rename(type, name, suffix, sql)
-- Only a table can be renamed. Anything else is made again, with the suffix after its name.
SELECT iif(:type = 'table',
           printf('ALTER TABLE main."%w" RENAME TO "%w"', :name, :name || :suffix),
           printf('DROP %s main."%w"; %s', :type, :name,
                  substr(:sql, 1, name_end) || :suffix || substr(:sql, name_end + 1)))
FROM (SELECT start + instr(substr(:sql, start), :name) + length(:name) - 2 AS name_end
      FROM (SELECT instr(lower(:sql), :type) + length(:type) AS start));

-- name: free_suffix(name)
WITH RECURSIVE tried (number) AS (
    SELECT 1
    UNION ALL
    SELECT number + 1
    FROM tried
    WHERE EXISTS (SELECT 1 FROM main.sqlite_schema WHERE name = :name || '_' || number COLLATE NOCASE)
)
SELECT '_' || max(number)
FROM tried;
