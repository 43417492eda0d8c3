-- Leaves only the outermost of the loops from :top to :bottom in loop_nest. The ops since :newest
-- have worked out each one's position from the outermost induction variable.

SELECT ir_set_origin(id, :anchor) FROM ops WHERE id > :newest;

UPDATE uses
SET value = (SELECT position FROM loop_nest WHERE depth = :top)
WHERE value = (SELECT induction FROM _loop_inductions WHERE loop = :anchor) AND +op <= :newest;

-- @for each
SELECT loop AS inlined, json_array(position) AS inductions, 1 AS has_merged
FROM loop_nest
WHERE depth > :top AND depth <= :bottom
ORDER BY depth DESC;
    -- @call inline_loop
-- @end
