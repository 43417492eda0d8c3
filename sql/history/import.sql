-- name: is_empty
SELECT NOT EXISTS (SELECT 1 FROM ops);

-- name: drop_indexes
-- Built afterwards by sorting, these have full pages, which makes the file 6% smaller. A temporary
-- database keeps them instead, which is a little faster.
DROP INDEX _ops_by_pre;
DROP INDEX _values_by_op;
DROP INDEX _ops_by_name;
DROP INDEX _ops_by_block;
DROP INDEX _ops_by_parent;
DROP INDEX _uses_by_value;

-- name: begin_sorting
-- The sorter makes runs as large as the cache. Short ones sort faster, in less memory.
PRAGMA cache_size = -8192;

-- name: is_unit(name)
SELECT EXISTS (SELECT 1 FROM units WHERE name = :name);

-- name: add_unit(name, root, step, first_op, last_op, first_value, last_value, first_block, last_block)
INSERT INTO units (name, root)
VALUES (:name, :root);

INSERT INTO _imports (step, first_op, last_op, first_value, last_value, first_block, last_block)
VALUES (:step, :first_op, :last_op, :first_value, :last_value, :first_block, :last_block);

INSERT INTO symbols (op, scope, name, visibility)
SELECT o.id, o.parent, a.symbol_name, a.visibility
FROM _suspect_signatures AS s
CROSS JOIN ops AS o ON o.id = s.op
CROSS JOIN _attribute_sets AS a ON a.id = o._attrs
WHERE a.symbol_name IS NOT NULL;
