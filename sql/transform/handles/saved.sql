-- name: session_handles(first, last)
-- Those whose names are in a range. The members of a group %base:N come together, in order.
WITH based AS (
    SELECT *, substr(name, 1, instr(name || '#', '#') - 1) AS base
    FROM _handles
    WHERE name >= :first AND name < :last
)
SELECT name, type, list, invalidated_by, invalidated_through, base,
       row_number() OVER members - 1, count(*) OVER members
FROM based
WINDOW members AS (PARTITION BY base ORDER BY length(name), name
                   ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING);

-- name: saved_handle(name)
SELECT list, invalidated_by, invalidated_through
FROM _handles
WHERE name = :name;

-- name: is_unchanged(name, list, invalidated_by)
SELECT list = :list AND invalidated_by IS :invalidated_by
FROM _handles
WHERE name = :name;

-- name: count_handles
SELECT count(*)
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
