-- Adds the ops that work out, at run time, the bound and the step of an unrolled scf.for.
-- @input loop, factor
-- @input lower, upper, step, lower_constant, step_constant -- from read_loop
-- @input width, signed_max, is_unsigned, trip_count, span -- from read_loop
-- @output split -- the value at which the whole rounds of :factor steps end
-- @output stride -- the value of :factor times the step

-- MLIR's ops are right only while their numbers fit, which is taken for granted with 64 bits.
-- @let
SELECT iif(:width >= 64, TRUE,
           (NOT :is_unsigned OR (_is_nonnegative('s' || :lower) AND _is_nonnegative('s' || :upper)))
           AND _is_nonnegative(format('%d * 2 + 2 - (%s) - s%d', :signed_max, :span, :step))
           AND _is_nonnegative(format('%d - (%s) ceildiv %d', :signed_max, :span,
                                      ifnull(:step_constant, 1)))
       ) AS fits;

-- With a step of 1, a negative span does them no harm.
-- @if
SELECT 1 AS is_ordered
WHERE :fits AND :step_constant = 1 AND NOT :is_unsigned
  AND (:width >= 64 OR _is_nonnegative(format('%s + %d + 1', :span, :signed_max)));
-- @else
    -- @call order_bounds()
-- @end

-- @call clamp_upper(anchor = :loop)

-- @let
SELECT ir_create('before', :loop, '%span = arith.subi %1, %2 : !1 ' || iif(
    :fits,
    '%one = arith.constant 1 : !1
     %slack = arith.subi %3, %one : !1
     %padded = arith.addi %span, %slack : !1
     %count = arith.divui %padded, %3 : !1
     %times = arith.constant #4 : !1
     %rest = arith.remsi %count, %times : !1',
    '%count = arith.ceildivui %span, %3 : !1
     %times = arith.constant #4 : !1
     %rest = arith.remui %count, %times : !1'
) || '
    %whole = arith.subi %count, %rest : !1
    %length = arith.muli %whole, %3 : !1
    %split = arith.addi %2, %length : !1
    %stride = arith.muli %3, %times : !1', :last, :lower, :step, :factor) AS made;

-- The ids of ops that are made together follow one another.
-- @let
SELECT ir_result(:made - 1, 0) AS split, ir_result(:made, 0) AS stride;
