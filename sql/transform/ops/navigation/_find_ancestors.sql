-- Fills {parent}, at the position of each op of {target}, with its :nth_parent ancestor that is
-- named :op_name and is :isolated_from_above, where those are asked for; with NULL if it has none.
-- @handle target, parent
-- @input nth_parent, op_name, isolated_from_above

INSERT INTO {parent} (pos, id)
SELECT t.pos, (
    WITH RECURSIVE ancestors (id, parent, pre, found) AS (
        SELECT o.id, o.parent, o.pre, 0
        UNION ALL
        SELECT up.id, up.parent, up.pre,
               found + (up.name = coalesce(:op_name, up.name)
                        AND (NOT :isolated_from_above
                             OR EXISTS (SELECT 1 FROM _op_info
                                        WHERE name = up.name AND is_isolated)))
        FROM ancestors
        CROSS JOIN ops AS up ON up.id = ancestors.parent AND up.pre < ancestors.pre
        WHERE found < :nth_parent
    )
    SELECT id FROM ancestors WHERE found = :nth_parent
)
FROM {target} AS t
CROSS JOIN ops AS o ON o.id = t.id;
