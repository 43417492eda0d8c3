-- Sets :last to the upper bound of the scf.for that was read. Unless :is_ordered, an op before
-- :anchor raises it to the lower bound, so that the span of a loop that never runs is 0.

-- @let
SELECT iif(:is_ordered, :upper, ir_result(ir_create(
    'before', :anchor, iif(:is_unsigned, 'arith.maxui', 'arith.maxsi') || ' %1, %2 : !1',
    :upper, :lower
), 0)) AS last;
