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
