-- name: outermost_two(op)
-- The root of the op's unit, and the op directly in it that is or holds this one.
WITH RECURSIVE around (id, parent, child, pre) AS (
    SELECT id, parent, NULL, pre FROM ops WHERE id = :op
    UNION ALL
    SELECT o.id, o.parent, around.id, o.pre
    FROM around
    CROSS JOIN ops AS o ON o.id = around.parent AND o.pre < around.pre
)
SELECT id, child
FROM around
ORDER BY pre
LIMIT 1;

-- name: unit_resources(root, with_external)
SELECT section, owner, key
FROM _resources
WHERE root = :root AND (section <> 'external_resources' OR :with_external)
ORDER BY id;

-- name: pieces_of_resource(root, section, owner, key)
SELECT text
FROM _resource_pieces
WHERE resource = (SELECT id
                  FROM _resources
                  WHERE root = :root AND section = :section AND owner = :owner AND key = :key)
ORDER BY id;
