-- name: unfit_scope(self)
-- The first op of {handle} that cannot be the scope of alternatives, and whether that is because
-- the transform op `self` is in it.
SELECT id, holds_script
FROM (
    SELECT h.pos, o.id,
           EXISTS (SELECT 1 FROM ops WHERE id = :self AND pre >= o.pre AND pre < o.post)
               AS holds_script,
           EXISTS (SELECT 1 FROM _op_info WHERE name = o.name AND is_isolated) AS is_isolated
    FROM {handle} AS h
    CROSS JOIN ops AS o ON o.id = h.id
)
WHERE holds_script OR NOT is_isolated
ORDER BY pos
LIMIT 1;

-- name: walk_ops(root, includes_root)
SELECT o.id
FROM ops AS root
CROSS JOIN ops AS o ON o.pre >= root.pre AND o.pre < root.post
WHERE root.id = :root AND (:includes_root OR o.id <> root.id)
ORDER BY o.post;

-- name: name_of_op(op)
SELECT name
FROM ops
WHERE id = :op;
