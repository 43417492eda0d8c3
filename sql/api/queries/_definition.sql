-- The columns of a table or a view, with the comments that say what they mean.
-- @optional name

SELECT coalesce(
    (SELECT iif(type = 'view', substr(sql, 1, instr(sql, char(10) || ') AS') + 1), sql)
     FROM sqlite_schema
     WHERE name = :name AND type IN ('table', 'view')),
    printf('There is no table or view ''%s''; .tables lists them.', :name));
