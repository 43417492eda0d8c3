-- Templates, filled in for each table of src/history/tracked.c.

-- name: create_triggers
-- Only the first change to a row in a step keeps anything. INSERT OR REPLACE deletes without
-- firing a delete trigger, which the first of these makes up for.
CREATE TRIGGER _{name}_replaced BEFORE INSERT ON {table} BEGIN
    INSERT INTO _old_{name} (step, existed, {columns})
    SELECT (SELECT step FROM _head), 1, {columns} FROM {table} WHERE ({key}) = ({NEW.key})
    ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER _{name}_inserted AFTER INSERT ON {table} BEGIN
    INSERT INTO _old_{name} (step, existed, {key})
    VALUES ((SELECT step FROM _head), 0, {NEW.key})
    ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER _{name}_updated BEFORE UPDATE ON {table} BEGIN
    INSERT INTO _old_{name} (step, existed, {columns})
    VALUES ((SELECT step FROM _head), 1, {OLD.columns})
    ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER _{name}_rekeyed BEFORE UPDATE OF {key}{rowid} ON {table} BEGIN
    INSERT INTO _old_{name} (step, existed, {columns})
    SELECT (SELECT step FROM _head), 1, {columns} FROM {table} WHERE ({key}) = ({NEW.key})
    ON CONFLICT DO NOTHING;
    INSERT INTO _old_{name} (step, existed, {key})
    VALUES ((SELECT step FROM _head), 0, {NEW.key})
    ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER _{name}_deleted AFTER DELETE ON {table} BEGIN
    INSERT INTO _old_{name} (step, existed, {columns})
    VALUES ((SELECT step FROM _head), 1, {OLD.columns})
    ON CONFLICT DO NOTHING;
END;

-- name: earliest(from, to)
-- Each key's earliest old row in a range of steps, which min() picks.
SELECT min(step), existed, {columns}
FROM _old_{name}
WHERE step > :to AND step <= :from
GROUP BY {key}

-- name: earliest_of_one(from, to)
-- The same for one step. SQLite reads this in place, and only the columns that it needs.
SELECT step, existed, {columns}
FROM _old_{name}
WHERE step = :from

-- name: remove_newer(from, to)
DELETE FROM {table}
WHERE ({key}) IN (SELECT {key} FROM ({earliest}) WHERE NOT existed);

-- name: put_back_all(from, to)
INSERT OR REPLACE INTO {table} ({columns})
SELECT {columns}
FROM ({earliest})
WHERE existed;

-- name: put_back_changed(from, to)
-- A row that is already as it was is left alone, so that no trigger or overlay records it.
INSERT OR REPLACE INTO {table} ({columns})
SELECT {columns}
FROM ({earliest}) AS old
WHERE existed
  AND NOT EXISTS (SELECT 1 FROM {table}
                  WHERE ({key}) = ({OLD.key}) AND ({columns}) IS ({OLD.columns}));

-- name: put_back_attributes(from, to)
-- For ops. Unlike replacing a row, this leaves its large indexes alone.
UPDATE OR FAIL ops
SET _attrs = old._attrs
FROM ({earliest}) AS old
WHERE ops.id = old.id AND old.existed;

-- name: before_rewinding(from, to)
-- What the table's own triggers would do: see src/db/bulk.h. Symbols are rewound in their turn.
INSERT OR IGNORE INTO _old_{name} (step, existed, {columns})
SELECT (SELECT step FROM _head), ({NEW.key}) IS ({OLD.key}), {OLD.key}{NEW.others}
FROM ({earliest}) AS old
LEFT JOIN {table} AS new ON ({NEW.key}) = ({OLD.key})
WHERE old.existed OR ({NEW.key}) IS ({OLD.key});

-- name: survey(from, to, most)
-- The narrowest range that has the same old rows; how many they are, up to :most; and whether any
-- says that its row did not exist.
WITH old AS NOT MATERIALIZED (
    SELECT step, existed FROM _old_{name} WHERE step > :to AND step <= :from
)
SELECT (SELECT max(step) FROM old), (SELECT min(step) - 1 FROM old),
       (SELECT count(*) FROM (SELECT 1 FROM old LIMIT :most)),
       EXISTS (SELECT 1 FROM old WHERE NOT existed);

-- name: checksum
SELECT _checksum('{name}', {columns})
FROM {table};

-- name: checksum_change(step)
-- What the touched rows add now, and what they added before.
SELECT _checksum('{name}', {NEW.columns}) FILTER (WHERE ({NEW.key}) IS ({OLD.key})),
       _checksum('{name}', {OLD.columns}) FILTER (WHERE old.existed)
FROM _old_{name} AS old
LEFT JOIN {table} AS new ON ({NEW.key}) = ({OLD.key})
WHERE old.step = :step;

-- name: checksum_of_rewinding(from, to)
-- What the rows that were put back add, and what those that they replaced did. It follows
-- before_rewinding, in a step that had no old rows of this table.
SELECT (SELECT _checksum('{name}', {columns}) FROM ({earliest}) WHERE existed),
       (SELECT _checksum('{name}', {columns})
        FROM _old_{name}
        WHERE step = (SELECT step FROM _head) AND existed);

-- name: forget_after(step)
DELETE FROM _old_{name}
WHERE step > :step;

-- name: is_touched(from, to)
EXISTS (SELECT 1 FROM _old_{name} WHERE step > :to AND step <= :from)

-- name: touched(from, to)
-- The answers of is_touched, each as the bit that src/history/tracked.h gives its table.
SELECT {bits};

-- The rest are plain statements.

-- name: only_modified(from, to)
SELECT NOT EXISTS (SELECT 1
                   FROM steps
                   WHERE id > :to AND id <= :from AND ops_created + ops_erased + ops_moved > 0);

-- name: imports(from, to)
SELECT first_op, last_op, first_value, last_value, first_block, last_block
FROM _imports
WHERE step > :to AND step <= :from;

-- name: remove_import(first_op, last_op, first_value, last_value, first_block, last_block)
DELETE FROM uses WHERE op BETWEEN :first_op AND :last_op;
DELETE FROM successors WHERE op BETWEEN :first_op AND :last_op;
DELETE FROM "values" WHERE id BETWEEN :first_value AND :last_value;
DELETE FROM blocks WHERE id BETWEEN :first_block AND :last_block;
DELETE FROM regions WHERE op BETWEEN :first_op AND :last_op;
DELETE FROM ops WHERE id BETWEEN :first_op AND :last_op;

-- name: note_moves(from, to)
INSERT OR IGNORE INTO _moved (op)
SELECT op
FROM _changes
WHERE step > :to AND step <= :from AND change = 'moved';
