-- name: nested_modules(root)
SELECT s.name
FROM ops AS root
CROSS JOIN ops AS o ON o.name = 'builtin.module' AND o.pre > root.pre AND o.pre < root.post
CROSS JOIN symbols AS s ON s.op = o.id
WHERE root.id = :root;

-- name: is_empty_step(step)
SELECT ops_created + ops_erased + ops_modified + ops_moved = 0
       AND coalesce(diagnostics, '') NOT LIKE '%warning: %'
FROM steps
WHERE id = :step;
