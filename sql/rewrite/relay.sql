-- name: next_step
SELECT step
FROM _head;

-- name: has_changed_since(step, anything)
-- Whether that step or a later one has touched ops, values or uses; or with :anything, has ended.
SELECT EXISTS (SELECT 1 FROM _old_ops WHERE step >= :step)
    OR EXISTS (SELECT 1 FROM _old_values WHERE step >= :step)
    OR EXISTS (SELECT 1 FROM _old_uses WHERE step >= :step)
    OR EXISTS (SELECT 1 FROM _imports WHERE step >= :step)
    OR (:anything AND EXISTS (SELECT 1 FROM steps WHERE id >= :step));
