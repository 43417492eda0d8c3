-- name: ops(ops)
-- With the parts of locations.place.
SELECT _scan(asked.rowid, o._attrs, file.value, o._line, o._col)
FROM _rows(:ops) AS asked
CROSS JOIN ops AS o ON o.id = asked.c0
LEFT JOIN _attributes AS file ON file.id = o._location;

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
