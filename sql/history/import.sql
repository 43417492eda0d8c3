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
