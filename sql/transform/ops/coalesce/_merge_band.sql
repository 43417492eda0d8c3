-- Leaves only the outermost loop of a band. The ops made since :newest have worked out each loop's
-- `position` from the outermost induction variable.
-- @input top, bottom -- the depths in loop_nest of the band: the nested loops that become one
-- @input anchor -- the outermost of them
-- @input newest -- the highest id of an op so far
-- @output has_merged -- always 1

SELECT ir_set_origin(id, :anchor) FROM ops WHERE id > :newest;

UPDATE uses
SET value = (SELECT position FROM loop_nest WHERE depth = :top)
WHERE value = (SELECT induction FROM _loop_inductions WHERE loop = :anchor) AND +op <= :newest;

-- @for each
SELECT loop AS inlined, json_array(position) AS inductions, 1 AS has_merged
FROM loop_nest
WHERE depth > :top AND depth <= :bottom
ORDER BY depth DESC;
    -- @call inline_loop()
-- @end
