-- name: session_handles
SELECT name, type, list, invalidated_by, invalidated_through
FROM _handles;

-- name: session_digest
SELECT group_concat(name || ' ' || list || ' ' || coalesce(invalidated_by, ''))
FROM _handles;

-- name: save_handle(name, kind, type)
-- {handle} is its table.
INSERT INTO _handle_lists (size, items)
SELECT count(*), json_group_array(id)
FROM (SELECT id FROM {handle} ORDER BY pos);
INSERT INTO _handles (name, kind, type, list)
VALUES (:name, :kind, :type, (SELECT max(id) FROM _handle_lists))
ON CONFLICT (name) DO UPDATE SET list = excluded.list;

-- name: save_invalidation(name, step, ancestor)
UPDATE _handles
SET invalidated_by = :step, invalidated_through = :ancestor
WHERE name = :name;

-- name: forget_handles(name)
-- Both %name and each %name#N.
DELETE FROM _handles
WHERE name = :name OR (name > :name || '#' AND name < :name || '$')
RETURNING name;
