-- name: handle(name)
SELECT kind, invalidated_by
FROM _handles
WHERE name = :name;

-- name: ops_of_handle(name, root)
SELECT o.id
FROM ops AS o
WHERE o.id IN (SELECT item.value
               FROM _handles AS h
               CROSS JOIN _handle_lists AS list ON list.id = h.list
               CROSS JOIN json_each(list.items) AS item
               WHERE h.name = :name)
  AND (:root = 0 OR EXISTS (SELECT 1 FROM ops WHERE id = :root AND o.pre BETWEEN pre AND post))
ORDER BY o.pre;

-- name: ops_at_line(file, line, root)
-- The file may be named by the end of its path.
SELECT o.id
FROM ops AS root
CROSS JOIN ops AS o ON o.pre > root.pre AND o.pre < root.post
CROSS JOIN locations AS l ON l.op = o.id
WHERE root.id IN (SELECT u.root FROM units AS u WHERE :root IN (0, u.root))
  AND o._line = :line
  AND (l.file = :file OR substr(l.file, -length(:file) - 1) = '/' || :file)
ORDER BY o.pre;
