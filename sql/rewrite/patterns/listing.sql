-- name: ops(ops)
SELECT _scan(asked.rowid, o._attrs, o._location, o._line, o._col)
FROM _rows(:ops) AS asked
CROSS JOIN ops AS o ON o.id = asked.c0;

-- name: file_name(location)
SELECT value
FROM _attributes
WHERE id = :location AND value IS NOT NULL;

-- name: with_blocks(ops)
SELECT _scan(asked.rowid)
FROM _rows(:ops) AS asked
CROSS JOIN regions AS r ON r.op = asked.c0
UNION ALL
SELECT _scan(asked.rowid)
FROM _rows(:ops) AS asked
CROSS JOIN successors AS s ON s.op = asked.c0;

-- name: attribute_text(id)
SELECT text
FROM _attributes
WHERE id = :id;
