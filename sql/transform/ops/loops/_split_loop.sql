-- Adds :tail, a copy of :loop that follows it, starts from its results, and gives the final ones.
-- @input loop
-- @output tail

-- @let
SELECT ir_clone('after', :loop, :loop) AS tail;

SELECT ir_replace_uses(id, ir_result(:tail, idx)) FROM "values" WHERE op = :loop;

-- @call chain_loops(earlier = :loop, later = :tail)
