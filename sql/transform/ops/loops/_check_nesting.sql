-- Fails if {target} lists an op before one that is inside it, which it might erase or copy.
-- @handle target

-- @if
SELECT 1 FROM {target} LIMIT 1 OFFSET 1;
    -- @fail definite
    WITH RECURSIVE around (pos, id, ancestor, parent, pre) AS (
        SELECT t.pos, t.id, NULL, o.parent, o.pre
        FROM {target} AS t
        CROSS JOIN ops AS o ON o.id = t.id
        UNION ALL
        SELECT around.pos, around.id, up.id, up.parent, up.pre
        FROM around
        CROSS JOIN ops AS up ON up.id = around.parent AND up.pre < around.pre
    )
    SELECT 'transform operation consumes a handle pointing to an ancestor payload operation '
               || 'before its descendant' AS message,
           'the ancestor is likely erased or rewritten before the descendant is accessed, '
               || 'leading to undefined behavior' AS note,
           'ancestor payload op' AS note, around.ancestor AS op,
           'descendant payload op' AS note, around.id AS op
    FROM around
    CROSS JOIN (SELECT id, min(pos) AS pos FROM {target} GROUP BY id) AS earlier
        ON earlier.id = around.ancestor AND earlier.pos < around.pos
    ORDER BY earlier.pos, around.pos
    LIMIT 1;
-- @end
