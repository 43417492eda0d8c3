-- name: unit_name(root)
SELECT name
FROM units
WHERE root = :root;

-- name: has_several_units(has_past)
SELECT count(*) > 1
FROM (SELECT root FROM units UNION SELECT root FROM _old_units WHERE existed AND :has_past);

-- name: has_symbol(name, root)
SELECT EXISTS (SELECT 1
               FROM symbols AS s
               WHERE name = ltrim(:name, '@')
                 AND :root IN (0, (SELECT unit FROM op_history WHERE op = s.op)));

-- name: unjudged_ops(role)
-- A phrase for the ops that look as if they could have the role, and are not known to lack it; no
-- row if there are none. A dialect's overlay is taken to name its loops and allocations.
SELECT iif(count(*) = 1, '1 op, ', count(*) || ' ops such as ') || quote(min(o.name))
FROM _names_without_effects AS unknown
CROSS JOIN ops AS o ON o.name = unknown.name
WHERE CASE
    WHEN :role = 'call' THEN
        o._attrs < 0 AND (SELECT is_call FROM _op_info WHERE name = o.name) IS NULL
        AND EXISTS (SELECT 1
                    FROM symbol_uses AS u
                    CROSS JOIN ops AS target ON target.id = u.symbol
                    WHERE u.op = o.id AND u.attr != 'callee'
                      AND coalesce((SELECT is_function FROM _op_info WHERE name = target.name),
                                   EXISTS (SELECT 1 FROM regions WHERE op = target.id)))
    WHEN substr(o.name, 1, instr(o.name, '.') - 1) IN (SELECT name FROM _dialects) THEN 0
    WHEN :role = 'function' THEN EXISTS (SELECT 1 FROM symbols WHERE op = o.id)
    WHEN :role = 'loop' THEN EXISTS (SELECT 1 FROM regions WHERE op = o.id)
                             AND NOT EXISTS (SELECT 1 FROM symbols WHERE op = o.id)
    ELSE EXISTS (SELECT 1 FROM "values" WHERE op = o.id)
END
HAVING count(*) > 0;
