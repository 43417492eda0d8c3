-- name: op_at(file, line, col)
-- The outermost op that is at this place, how many files have one, and whether a later unit has one
-- too. :file may leave out folders.
WITH found AS MATERIALIZED (
    SELECT l.op, o.pre, l.file
    FROM ops AS o
    CROSS JOIN locations AS l ON l.op = o.id
    WHERE o._line = :line
      AND (:col = 0 OR o._col = :col)
      AND (:file = '' OR substr('/' || l.file, -length(:file) - 1) = '/' || :file OR l.file = :file)
),
extent (first, last, files) AS (
    SELECT min(pre), max(pre), count(DISTINCT file)
    FROM found
)
SELECT (SELECT op FROM found WHERE pre = first), files,
       EXISTS (SELECT 1
               FROM units
               CROSS JOIN ops AS root ON root.id = units.root
               WHERE root.pre > first AND root.pre <= last)
FROM extent;

-- name: has_symbol(name)
SELECT EXISTS (SELECT 1 FROM symbols WHERE name = ltrim(:name, '@'));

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
                    CROSS JOIN functions AS f ON f.op = u.symbol
                    WHERE u.op = o.id AND u.attr != 'callee')
    WHEN substr(o.name, 1, instr(o.name, '.') - 1) IN (SELECT name FROM _dialects) THEN 0
    WHEN :role = 'loop' THEN EXISTS (SELECT 1 FROM regions WHERE op = o.id)
                             AND NOT EXISTS (SELECT 1 FROM symbols WHERE op = o.id)
    ELSE EXISTS (SELECT 1 FROM "values" WHERE op = o.id)
END
HAVING count(*) > 0;
