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
SELECT ir_result(ir_create('before', :loop, iif(
    :fits,
    '%span = arith.subi %1, %2 : !1
     %one = arith.constant 1 : !1
     %slack = arith.subi %3, %one : !1
     %padded = arith.addi %span, %slack : !1
     arith.divui %padded, %3 : !1',
    '%span = arith.subi %1, %2 : !1
     arith.ceildivui %span, %3 : !1'
), :last, :lower, :step), 0) AS count;

-- @let
SELECT ir_result(ir_create('before', :loop, 'arith.constant #1 : !2', :factor, :step), 0) AS times;

-- @let
SELECT ir_result(ir_create(
           'before', :loop,
           '%rest = ' || iif(:fits, 'arith.remsi', 'arith.remui') || ' %1, %2 : !1
            %whole = arith.subi %1, %rest : !1
            %length = arith.muli %whole, %3 : !1
            arith.addi %4, %length : !1',
           :count, :times, :step, :lower
       ), 0) AS split,
       ir_result(ir_create('before', :loop, 'arith.muli %1, %2 : !1', :step, :times), 0) AS stride;
