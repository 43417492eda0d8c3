-- name: is_empty
SELECT NOT EXISTS (SELECT 1 FROM ops);

-- name: drop_indexes
-- Built afterwards by sorting, these take less time, and their full pages make the file 6% smaller.
DROP INDEX _ops_by_pre;
DROP INDEX _values_by_op;
DROP INDEX _ops_by_name;
DROP INDEX _ops_by_block;
DROP INDEX _ops_by_parent;
DROP INDEX _uses_by_value;

-- name: begin_sorting
-- The sorter makes runs as large as the cache. Short ones sort faster, in less memory, and other
-- threads can sort some while this one reads the next.
PRAGMA cache_size = -2048;
PRAGMA threads = 4;

-- name: is_unit(name)
SELECT EXISTS (SELECT 1 FROM units WHERE name = :name);

-- name: add_unit(name, root, step, first_op, last_op, first_value, last_value, first_block, last_block)
INSERT INTO units (name, root)
VALUES (:name, :root);

INSERT INTO _imports (step, first_op, last_op, first_value, last_value, first_block, last_block)
VALUES (:step, :first_op, :last_op, :first_value, :last_value, :first_block, :last_block);

INSERT INTO symbols (op, scope, name, visibility)
SELECT op, scope, name, visibility
FROM _new_symbols;

DELETE FROM _new_symbols;
