-- Gives an scf.for's upper bound. Unless :is_ordered, a new op before :anchor raises it to the
-- lower bound, so that the span of a loop that never runs is 0.
-- @input anchor, is_ordered
-- @input lower, upper, is_unsigned -- from read_loop
-- @output last -- the value of the bound

-- @let
SELECT iif(:is_ordered, :upper, ir_result(ir_create(
    'before', :anchor, iif(:is_unsigned, 'arith.maxui', 'arith.maxsi') || ' %1, %2 : !1',
    :upper, :lower
), 0)) AS last;
