-- name: stored_objects(for_writing)
SELECT type, lower(name), name, sql
FROM main.sqlite_schema
WHERE sql IS NOT NULL AND (:for_writing OR type IN ('table', 'view'));

-- name: is_own(type, name)
SELECT EXISTS (SELECT 1 FROM _schema_objects WHERE type = :type AND name = :name);

-- name: forget_own
DELETE FROM _schema_objects;

-- name: record_own(type, name)
INSERT INTO _schema_objects (type, name)
VALUES (:type, :name);
