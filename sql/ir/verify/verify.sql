-- A rule in sql/ir/verify/rules/ is a query whose rows are (op, message). Its first line names the table of
-- suspects that it reads, and it runs only when that table has rows.

-- name: prepare
-- Operands that may not be able to see their values.
CREATE TEMP TABLE IF NOT EXISTS _suspect_uses (
    op INTEGER, idx INTEGER, PRIMARY KEY (op, idx)
) WITHOUT ROWID;

-- Blocks that may have another last op.
CREATE TEMP TABLE IF NOT EXISTS _suspect_blocks (block INTEGER PRIMARY KEY);

-- Terminators that may not be last, or may branch to the wrong place.
CREATE TEMP TABLE IF NOT EXISTS _suspect_places (op INTEGER PRIMARY KEY);

-- Ops that may not keep to their descriptions, or whose symbols may clash.
CREATE TEMP TABLE IF NOT EXISTS _suspect_ops (op INTEGER PRIMARY KEY);

-- Ops and blocks, present or not, whose rows were written by SQL that is not irdb's own.
CREATE TEMP TABLE IF NOT EXISTS _suspect_op_rows (op INTEGER PRIMARY KEY);
CREATE TEMP TABLE IF NOT EXISTS _suspect_block_rows (block INTEGER PRIMARY KEY);

-- Whether each operand's value is 'visible' there, 'dangling', 'undominated' or 'isolated'.
CREATE TEMP VIEW IF NOT EXISTS _operand_reach (op, idx, value, type, reach) AS
SELECT u.op, u.idx, u.value, v.type,
       CASE
           WHEN v.id IS NULL THEN 'dangling'
           WHEN v.block = o.block OR (d.block = o.block AND d.pre < o.pre) THEN 'visible'
           WHEN d.id IS NULL AND v.op IN _suspect_op_rows THEN 'dangling'
           ELSE _reach(coalesce(v.block, d.block), d.pre, o.block, o.pre)
       END
FROM uses AS u
CROSS JOIN ops AS o ON o.id = u.op
LEFT JOIN "values" AS v ON v.id = u.value
LEFT JOIN ops AS d ON d.id = v.op;

-- What the checks of a description read of an op. Types are lists of ids in the order of the index,
-- with 0 for one that is unknown.
CREATE TEMP VIEW IF NOT EXISTS _op_outlines (
    id, name, attrs, parent, operand_types, result_types, region_count, successor_count
) AS
SELECT o.id, o.name, o._attrs, o.parent,
       (SELECT group_concat(coalesce(v.type, 0))
        FROM uses AS u
        LEFT JOIN "values" AS v ON v.id = u.value
        WHERE u.op = o.id),
       (SELECT group_concat(coalesce(v.type, 0))
        FROM "values" AS v INDEXED BY _values_by_op
        WHERE v.op = o.id),
       (SELECT count(*) FROM regions WHERE op = o.id),
       (SELECT count(*) FROM successors WHERE op = o.id)
FROM ops AS o;

CREATE TEMP VIEW IF NOT EXISTS _argument_types (block, types) AS
SELECT b.id,
       (SELECT group_concat(coalesce(v.type, 0))
        FROM "values" AS v INDEXED BY _values_by_block
        WHERE v.block = b.id)
FROM blocks AS b;

-- name: suspected
SELECT iif(EXISTS (SELECT 1 FROM _suspect_uses), '_suspect_uses ', '')
    || iif(EXISTS (SELECT 1 FROM _suspect_blocks), '_suspect_blocks ', '')
    || iif(EXISTS (SELECT 1 FROM _suspect_places), '_suspect_places ', '')
    || iif(EXISTS (SELECT 1 FROM _suspect_ops), '_suspect_ops ', '')
    || iif(EXISTS (SELECT 1 FROM _suspect_op_rows), '_suspect_op_rows ', '')
    || iif(EXISTS (SELECT 1 FROM _suspect_block_rows), '_suspect_block_rows ', '');

-- name: clear_suspects
DELETE FROM _suspect_uses;
DELETE FROM _suspect_blocks;
DELETE FROM _suspect_places;
DELETE FROM _suspect_ops;
DELETE FROM _suspect_op_rows;
DELETE FROM _suspect_block_rows;

-- name: suspect_everything
INSERT INTO _suspect_uses (op, idx)
SELECT op, idx
FROM _operand_reach
WHERE reach <> 'visible';

INSERT INTO _suspect_places (op)
SELECT o.id FROM ops AS o CROSS JOIN _op_info AS info ON info.name = o.name WHERE is_terminator
UNION
SELECT op FROM successors;

INSERT INTO _suspect_ops (op)
SELECT id FROM ops;

INSERT OR IGNORE INTO _suspect_op_rows (op)
SELECT id FROM ops
UNION ALL SELECT op FROM uses
UNION ALL SELECT op FROM "values" WHERE op IS NOT NULL
UNION ALL SELECT op FROM regions
UNION ALL SELECT op FROM successors
UNION ALL SELECT op FROM symbols
UNION ALL SELECT root FROM units;

INSERT OR IGNORE INTO _suspect_block_rows (block)
SELECT id FROM blocks
UNION ALL SELECT block FROM "values" WHERE block IS NOT NULL;

-- name: about(op, rule)
SELECT name, EXISTS (SELECT 1 FROM _tolerated WHERE op = :op AND rule = :rule)
FROM _every_op
WHERE id = :op;

-- name: tolerate(ops, rule)
INSERT OR IGNORE INTO _tolerated (op, rule)
SELECT c0, :rule
FROM _rows(:ops);

-- name: forebear(op, step)
-- What stood for the op before the step: itself, or the op that it was copied from.
SELECT coalesce((SELECT origin FROM lineage WHERE op = :op AND step = :step), :op);

-- name: begin_looking_back(ops)
SAVEPOINT looking_back;

DELETE FROM _suspect_ops;

INSERT OR IGNORE INTO _suspect_ops (op)
SELECT c0
FROM _rows(:ops);

-- name: end_looking_back
ROLLBACK TO looking_back;
RELEASE looking_back;
