-- name: is_smaller_than_attributes(op)
-- Whether it has fewer ops than the database has attributes.
SELECT NOT EXISTS (SELECT 1
                   FROM ops AS top
                   CROSS JOIN ops AS o ON o.pre BETWEEN top.pre AND top.post
                   WHERE top.id = :op
                   LIMIT 1 OFFSET (SELECT ifnull(max(id), 0) FROM _attributes));

-- name: may_have_aliases
-- Looking for aliases costs a second pass over the IR, which these small tables can rule out.
SELECT EXISTS (SELECT 1
               FROM (SELECT text FROM types
                     UNION ALL
                     SELECT text FROM _attributes WHERE kind NOT IN ('string', 'location'))
               WHERE instr(text, 'affine_') OR instr(text, 'loc(') OR instr(text, 'tuple<')
                  OR instr(text, 'distinct['))
    OR EXISTS (SELECT 1
               FROM _attribute_entries AS e
               CROSS JOIN _attributes AS a ON a.id = e.attribute
               WHERE a.kind = 'location');

-- name: dialect_texts
-- Only their descriptions say whether these have aliases. A type is an attribute too.
SELECT text
FROM (SELECT text FROM types
      UNION ALL
      SELECT text FROM _attributes WHERE kind NOT IN ('string', 'location') AND kind <> 'elements')
WHERE instr(text, '#') OR instr(text, '!');

-- name: resources(op)
-- Those of the unit that the op is the root of.
SELECT id, section, owner, key
FROM _resources
WHERE root = :op
ORDER BY id;

-- name: used_resources(op)
-- Those that an op inside a unit, or any op in that one, refers to.
WITH mentions (text) AS MATERIALIZED (
    SELECT a.text
    FROM _attributes AS a
    WHERE a.id IN (SELECT e.attribute
                   FROM ops AS top
                   CROSS JOIN ops AS o ON o.pre BETWEEN top.pre AND top.post
                   CROSS JOIN _attribute_entries AS e ON e.attrs = o._attrs
                   WHERE top.id = :op)
      AND instr(a.text, 'dense_resource<')
)
SELECT id, section, owner, key
FROM _resources
WHERE root = (SELECT root.id
              FROM ops AS o
              CROSS JOIN units AS u
              CROSS JOIN ops AS root ON root.id = u.root AND root.pre < o.pre AND o.post < root.post
              WHERE o.id = :op)
  AND section = 'dialect_resources'
  AND EXISTS (SELECT 1
              FROM mentions
              WHERE instr(replace(replace(text, '\22', ''), '"', ''), '<' || key || '>'))
ORDER BY id;

-- name: resource_pieces(resource)
SELECT text
FROM _resource_pieces
WHERE resource = :resource
ORDER BY id;

-- name: first_written(op)
-- The small table of entries can rule out a scan of the ops.
SELECT o.name, l.file, l.line, l.col
FROM ops AS top
CROSS JOIN ops AS o ON o.pre BETWEEN top.pre AND top.post
CROSS JOIN locations AS l ON l.op = o.id
WHERE top.id = :op
  AND EXISTS (SELECT 1 FROM _attribute_entries WHERE name = '' AND is_property = 0)
  AND EXISTS (SELECT 1 FROM written WHERE op = o.id)
ORDER BY o.pre
LIMIT 1;
