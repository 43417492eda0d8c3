-- Views that spare users the common joins.

-- Operands, with where their values come from.
CREATE VIEW operands (
    op,            -- the op that has the operand
    idx,           -- which operand, from 0
    value,         -- the value that it uses
    type,          -- the value's type, as text
    name,          -- the value's name in the source, such as '%x'
    producer,      -- the op whose result it is; NULL for a block argument
    producer_name, -- the name of that op
    block          -- the block whose argument it is; NULL for a result
) AS
SELECT u.op, u.idx, u.value, t.text, '%' || v._name, v.op, producer.name, v.block
FROM uses AS u
JOIN "values" AS v ON v.id = u.value
LEFT JOIN types AS t ON t.id = v.type
LEFT JOIN ops AS producer ON producer.id = v.op;

-- Functions, of any dialect that irdb knows.
CREATE VIEW functions (
    op,            -- the function
    name,          -- without the @
    visibility,    -- 'public', 'private' or 'nested'
    type,          -- its function type, as text
    is_declaration -- 1 if it has no body
) AS
SELECT s.op, s.name, s.visibility,
       (SELECT text FROM attrs WHERE op = s.op AND name = 'function_type'),
       NOT EXISTS (SELECT 1 FROM ops WHERE parent = s.op)
FROM symbols AS s
CROSS JOIN ops AS o ON o.id = s.op
CROSS JOIN _op_info AS info ON info.name = o.name
WHERE info.is_function;

-- The function around each op.
CREATE VIEW enclosing (
    op,       -- the op
    function, -- the nearest function around it; NULL if there is none
    name      -- that function's name, without the @
) AS
SELECT o.id, s.op, s.name
FROM ops AS o
LEFT JOIN symbols AS s ON s.op = (
    WITH RECURSIVE ancestors (id, parent, pre, is_function) AS (
        SELECT o.id, o.parent, o.pre, 0
        UNION ALL
        SELECT up.id, up.parent, up.pre,
               EXISTS (SELECT 1 FROM _op_info WHERE name = up.name AND is_function)
        FROM ancestors
        CROSS JOIN ops AS up ON up.id = ancestors.parent AND up.pre < ancestors.pre
        WHERE NOT ancestors.is_function
    )
    SELECT id FROM ancestors WHERE is_function
);
