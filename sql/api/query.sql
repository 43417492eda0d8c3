-- name: op_at(file, line, col)
-- The outermost op that is at this place, and how many files have one. :file may leave out folders.
SELECT l.op, min(o.pre), count(DISTINCT l.file)
FROM ops AS o
CROSS JOIN locations AS l ON l.op = o.id
WHERE o._line = :line
  AND (:col = 0 OR o._col = :col)
  AND (:file = '' OR substr('/' || l.file, -length(:file) - 1) = '/' || :file OR l.file = :file);

-- name: has_symbol(name)
SELECT EXISTS (SELECT 1 FROM symbols WHERE name = ltrim(:name, '@'));
