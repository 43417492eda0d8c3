-- What format 2 changes in the tables of format 1. New tables and indexes need nothing here: they
-- are made from schema/tables/ afterwards, and src/file/migrate.c fills them. A new column is the
-- last of its table there, and an ALTER TABLE ... ADD COLUMN with the same definition here.
--
-- Each reading command runs this on a private copy, so nothing here may visit every op or value.
-- Nor may it change the rows or columns of a table that has an _old_ table: the steps' checksums
-- are of those.

-- The catalog is filled again from the descriptions.
DROP TABLE _op_groups;
DROP TABLE _op_info;
DROP TABLE _operand_segments;
DROP TABLE _loop_info;
DROP TABLE _bound_info;
DELETE FROM _schema_objects
WHERE name IN ('_op_groups', '_op_info', '_operand_segments', '_loop_info', '_bound_info');
ALTER TABLE _head DROP COLUMN dialects;

-- A value's type may be NULL. That leaves the rows as they are, so only the definition is edited.
UPDATE sqlite_schema
SET sql = replace(sql, 'type INTEGER NOT NULL,', 'type INTEGER,         ')
WHERE type = 'table' AND name = 'values';

ALTER TABLE types ADD COLUMN _canonical TEXT;
ALTER TABLE _attributes ADD COLUMN stack INTEGER;
