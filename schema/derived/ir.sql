-- Public views of the IR. None needs an extension, or a function that `trusted_schema=OFF` bars.

-- "values" under a name that needs no quoting, with its type spelt out.
CREATE VIEW vals (
    id,    -- as in "values"
    op,    -- the op whose result it is; NULL for a block argument
    block, -- the block whose argument it is; NULL for a result
    idx,   -- which result or argument, from 0
    type,  -- its type, as text; NULL if no text settles it
    name   -- its name in the source, such as '%x' or '%x#1'; NULL if it had none
) AS
SELECT v.id, v.op, v.block, v.idx, coalesce(t._canonical, t.text), '%' || v._name
FROM "values" AS v
LEFT JOIN types AS t ON t.id = v.type;

-- The attributes and properties of ops. `irdb sql --write` can insert, update and delete them.
CREATE VIEW attrs (
    op,         -- the op that has it
    name,       -- its name
    text,       -- its value as MLIR prints it, with aliases expanded
    value,      -- its value as an SQL integer, real or string (a blob, if not UTF-8); else NULL
    is_property -- 1 if generic form shows it in <{...}>
) AS
SELECT o.id, e.name, a.text, iif(a.kind = 'location', NULL, a.value), e.is_property
FROM ops AS o
CROSS JOIN _attribute_entries AS e ON e.attrs = o._attrs
CROSS JOIN _attributes AS a ON a.id = e.attribute
WHERE e.name <> '' OR e.is_property;

-- The ops that are held as written, as irdb does not know their custom syntax.
CREATE VIEW written (
    op,  -- the op
    text -- its text, with `$0`, `$1`, ... for its operands and `${...}` for its other parts
) AS
SELECT o.id, replace(a.value, '${name}', o.name)
FROM ops AS o
CROSS JOIN _attribute_entries AS e ON e.attrs = o._attrs AND e.name = '' AND e.is_property = 0
CROSS JOIN _attributes AS a ON a.id = e.attribute;

-- References to symbols, resolved as MLIR does: in the nearest symbol table around the op. An op
-- that irdb doesn't know counts as a symbol table if it holds the name. A reference may be anywhere
-- in an attribute, as in #toy.ref<@f>.
CREATE VIEW symbol_uses (
    op,     -- the op that has the reference
    attr,   -- the attribute that holds it
    symbol, -- the op referred to; NULL if there is none
    target  -- the last name of the reference, without the @
) AS
SELECT o.id, r.name, coalesce((
    -- What the search below would find for an op directly in a function, at a fraction of its cost.
    SELECT s.op
    FROM ops AS up
    CROSS JOIN symbols AS s ON s.name = r.root AND s.scope = up.parent
    WHERE r.length = 1 AND up.id = o.parent AND up.pre < o.pre
      AND NOT EXISTS (SELECT 1 FROM symbols WHERE name = r.root AND scope = up.id)
      AND NOT EXISTS (SELECT 1 FROM _op_info WHERE name = up.name AND is_symbol_table)
), (
    WITH RECURSIVE
    search (scope, pre, found) AS (
        SELECT o.parent, o.pre, (SELECT op FROM symbols WHERE name = r.root AND scope = o.parent)
        UNION ALL
        SELECT up.parent, up.pre, (SELECT op FROM symbols WHERE name = r.root AND scope = up.parent)
        FROM search
        CROSS JOIN ops AS up ON up.id = search.scope AND up.pre < search.pre
        WHERE found IS NULL
          AND NOT EXISTS (SELECT 1 FROM _op_info WHERE name = up.name AND is_symbol_table)
    ),
    path (idx, found) AS (
        SELECT 1, found FROM search WHERE found IS NOT NULL
        UNION ALL
        SELECT path.idx + 1, (SELECT op FROM symbols WHERE name = part.value AND scope = path.found)
        FROM path
        CROSS JOIN _attribute_parts AS part ON part.attribute = r.reference AND part.idx = path.idx
    )
    SELECT found FROM path WHERE idx = r.length
)), r.leaf
FROM ops AS o
JOIN _symbol_refs AS r ON r.attrs = o._attrs
WHERE o._attrs < 0 OR o.id IN (
    SELECT id
    FROM (SELECT 1 FROM _symbol_refs WHERE attrs > 0 LIMIT 1) -- which only format 1 leaves
    CROSS JOIN ops
    WHERE _attrs IN (SELECT attrs FROM _symbol_refs WHERE attrs > 0)
);

-- Direct calls: ops with the role `call`, and those with a `callee` that irdb doesn't know whole.
CREATE VIEW calls (
    op,     -- the call
    caller, -- the function around it
    callee  -- the function that it calls; NULL if there is none of that name
) AS
SELECT o.id, (SELECT function FROM enclosing WHERE op = o.id), u.symbol
FROM symbol_uses AS u
CROSS JOIN ops AS o ON o.id = u.op
LEFT JOIN _op_info AS info ON info.name = o.name
WHERE info.is_call IS NOT 0 AND u.attr = coalesce(info.callee, 'callee');

-- Where each op came from.
CREATE VIEW locations (
    op,   -- the op
    file, -- the first file that its location names; NULL if there is none
    line, -- the line in that file, from 1
    col,  -- the column in that line, from 1
    text, -- the whole location, as MLIR prints it
    place -- 'file:line:col'; NULL if it names no file
) AS
SELECT o.id, a.value, o._line, o._col,
       CASE a.kind
           WHEN 'location' THEN a.text
           WHEN 'string' THEN 'loc(' || a.text || ':' || o._line || ':' || o._col || ')'
           ELSE 'loc(unknown)'
       END,
       a.value || ':' || o._line || ':' || o._col
FROM ops AS o
LEFT JOIN _attributes AS a ON a.id = o._location;
