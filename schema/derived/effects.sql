-- What ops do to memory, as MLIR sees it.

-- Each op's own effects, apart from those of the ops in it.
CREATE VIEW _op_effects (
    op,           -- the op
    effects,      -- as in _op_info, but never NULL
    is_recursive, -- as in _op_info
    is_terminator -- as in _op_info
) AS
SELECT o.id, CASE
    WHEN info.needs_memref AND NOT EXISTS (SELECT 1 FROM _memref_users WHERE op = o.id) THEN 'none'
    WHEN info.effects = 'plain_read'
        THEN iif(EXISTS (SELECT 1 FROM _ordered_accesses WHERE op = o.id), 'any', 'read')
    WHEN info.effects = 'none_if_pure' THEN iif(
        EXISTS (SELECT 1 FROM attrs WHERE op = o.id AND name = 'pure' AND text = 'true'),
        'none', 'any')
    ELSE coalesce(info.effects, 'any')
END, coalesce(info.is_recursive, 0), coalesce(info.is_terminator, 0)
FROM ops AS o
LEFT JOIN _op_info AS info ON info.name = o.name;

-- The ops that take a memref, or a value whose type is not known, once for each.
CREATE VIEW _memref_users (
    op -- the op
) AS
SELECT u.op
FROM uses AS u
CROSS JOIN "values" AS v ON v.id = u.value
LEFT JOIN types AS t ON t.id = v.type
WHERE coalesce(t.kind, 'memref') = 'memref';

-- The ops that are volatile, or atomic with an ordering beyond LLVM's `unordered`.
CREATE VIEW _ordered_accesses (
    op -- the op
) AS
SELECT op
FROM attrs
WHERE name = 'volatile_' OR (name = 'isVolatile' AND text <> 'false')
   OR (name = 'ordering' AND value NOT IN (0, 1));

-- The names in use whose effects irdb doesn't know. It hops from name to name in the index.
CREATE VIEW _names_without_effects (
    name -- an op's full name
) AS
WITH RECURSIVE names (name) AS (
    SELECT min(name) FROM ops
    UNION ALL
    SELECT (SELECT min(name) FROM ops WHERE name > names.name) FROM names WHERE name IS NOT NULL
)
SELECT name
FROM names
WHERE name IS NOT NULL
  AND NOT EXISTS (SELECT 1 FROM _op_info WHERE name = names.name AND effects IS NOT NULL);
