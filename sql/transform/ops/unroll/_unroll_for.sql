-- Unrolls an scf.for. It takes steps that are :factor times as long while they fit, and a copy of it
-- runs what is left over.
-- @input loop, kind, factor
-- @input induction, body, lower, upper, step, lower_constant, step_constant -- from read_loop
-- @input type, width, signed_max, is_unsigned, trip_count, is_static, span -- from read_loop

-- @let
SELECT iif(:is_static, :trip_count / :factor, NULL) AS rounds,
       iif(:is_static, :trip_count % :factor, NULL) AS left_over;

-- @skip
SELECT 'failed to unroll' AS message,
       format('%d times the step is not a positive %s', :factor, :type) AS note, :loop AS op
WHERE ifnull(:rounds, 2) > 1 AND ifnull(:step_constant, 1) NOT BETWEEN 1 AND :signed_max / :factor;

-- @if
SELECT 1 WHERE :is_static;
    -- @let
    SELECT iif(:left_over = 0, :upper, ir_result(ir_create(
               'before', :loop, 'arith.constant #1 : !2',
               _wrapped(:width, :lower_constant, :rounds * :factor, :step_constant), :step
           ), 0)) AS split,
           iif(:factor = 1, :step, ir_result(ir_create(
               'before', :loop, 'arith.constant #1 : !2',
               _wrapped(:width, 0, :factor, :step_constant), :step
           ), 0)) AS stride;
-- @else
    -- @call count_rounds()
-- @end

-- With nothing left over, the loop is its own pattern.
-- @if
SELECT :loop AS tail WHERE :left_over = 0 AND :rounds > 0;
-- @else
    -- @call split_loop()
    UPDATE uses SET value = :split WHERE op = :tail AND idx = 0;
-- @end

UPDATE uses SET value = iif(idx = 1, :split, :stride) WHERE op = :loop AND idx IN (1, 2);

-- @if
SELECT 1 WHERE :rounds IS NOT 0;
    -- @call repeat_body()
-- @end

-- @for each
SELECT :tail AS inlined, :left_over AS trips WHERE :left_over <= 1 AND :tail <> :loop
UNION ALL
SELECT :loop, :rounds WHERE :rounds = 1 OR (:rounds = 0 AND :factor > 1);
    -- @call promote_for()
-- @end
