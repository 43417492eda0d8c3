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
    block,         -- the block whose argument it is; NULL for a result
    field          -- its name in the op's description, such as 'lhs'; NULL if it has none
) AS
SELECT u.op, u.idx, u.value, t.text, '%' || v._name, v.op, producer.name, v.block, (
    SELECT iif(s.start = u.idx OR s.start < u.idx AND s.arity = 'any', s.segment, NULL)
    FROM _segment_starts AS s
    WHERE s.op = u.op AND coalesce(s.start <= u.idx, 1)
      AND NOT EXISTS (SELECT 1 FROM written WHERE op = u.op)
    ORDER BY s.idx DESC
    LIMIT 1
)
FROM uses AS u
JOIN "values" AS v ON v.id = u.value
LEFT JOIN types AS t ON t.id = v.type
LEFT JOIN ops AS producer ON producer.id = v.op;

-- Every op with the role `function`.
CREATE VIEW functions (
    op,            -- the function
    name,          -- without the @
    visibility,    -- 'public', 'private' or 'nested'
    type,          -- its function type, as text
    is_declaration -- 1 if it has no body
) AS
SELECT s.op, s.name, s.visibility,
       (SELECT text FROM attrs WHERE op = s.op AND name = info.function_type),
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

-- The results of ops with the role `constant`.
CREATE VIEW _constants (
    id,        -- the value
    integer,   -- its value, if it is an integer of up to 64 bits
    width,     -- of that integer, or of its elements, in bits
    attribute, -- its row in _attributes
    number     -- its value, or that of all its elements, if that is such an integer or a float
) AS
SELECT v.id, iif(a.kind = 'integer' AND typeof(a.value) = 'integer', a.value, NULL),
       (SELECT width FROM types WHERE id = v.type), a.id,
       iif(a.kind IN ('integer', 'float'), a.value,
           (SELECT splat FROM _dense_facts WHERE attribute = a.id))
FROM "values" AS v
CROSS JOIN ops AS o ON o.id = v.op
CROSS JOIN _op_info AS info ON info.name = o.name
CROSS JOIN _attribute_entries AS e ON e.attrs = o._attrs AND e.name = info.constant_value
CROSS JOIN _attributes AS a ON a.id = e.attribute;
