-- Moves the first step of an scf.for into a new loop before it.
-- @input loop
-- @input is_affine -- whether an affine.apply can take its bounds as symbols
-- @input lower, upper, step, lower_constant, upper_constant, step_constant -- from read_loop
-- @input width, is_unsigned, trip_count, is_static, span -- from read_loop
-- @output head -- the new loop

-- @skip
SELECT 'failed to peel the first iteration' AS message
WHERE :trip_count <= 1
   OR (:step_constant < 0 AND NOT :is_unsigned AND :lower_constant <= :upper_constant);

-- @let
SELECT :is_static OR ((NOT :is_unsigned OR _is_nonnegative('s' || :lower))
                      AND _is_nonnegative(:span || ' - 1')) AS runs;

-- In a loop that never runs, adding the step might wrap: there the split stays at the start.
-- @let
SELECT ir_result(CASE
    WHEN (:runs OR :is_affine) AND _wrapped(:width, :lower_constant, 1, :step_constant) IS NOT NULL
    THEN ir_create('before', :loop, 'arith.constant #1 : !2',
                   _wrapped(:width, :lower_constant, 1, :step_constant), :step)
    WHEN :is_affine
    THEN ir_create('before', :loop, 'affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%1, %2]',
                   :lower, :step)
    WHEN :runs THEN ir_create('before', :loop, 'arith.addi %1, %2 : !1', :lower, :step)
    ELSE ir_create('before', :loop,
                   '%next = arith.addi %1, %2 : !1
                    %runs = arith.cmpi ' || iif(:is_unsigned, 'ult', 'slt') || ', %1, %3 : !1
                    arith.select %runs, %next, %1 : !1',
                   :lower, :step, :upper)
END, 0) AS split;

-- @let
SELECT iif(:runs OR NOT :is_affine, :split,
           ir_result(ir_create('before', :loop, 'arith.minsi %1, %2 : index', :split, :upper), 0))
           AS head_upper,
       ir_clone('before', :loop, :loop) AS head;

UPDATE uses SET value = :head_upper WHERE op = :head AND idx = 1;
UPDATE uses SET value = :split WHERE op = :loop AND idx = 0;

-- @call chain_loops(earlier = :head, later = :loop)
