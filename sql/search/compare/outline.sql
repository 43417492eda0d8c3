-- name: resources(root)
-- The spellings of aliases don't count.
SELECT id, owner || ' ' || key
FROM _resources
WHERE root = :root AND section <> 'spellings'
ORDER BY section, owner, key;

-- name: resource_pieces(resource)
SELECT text
FROM _resource_pieces
WHERE resource = :resource
ORDER BY id;
