-- Ends an scf.for after its last whole step. A new loop after it runs the partial one.
-- @input loop
-- @input is_affine -- whether an affine.apply can take its bounds as symbols
-- @input lower, upper, step, lower_constant, upper_constant, step_constant -- from read_loop
-- @input type, width, is_unsigned, trip_count, is_static, span -- from read_loop
-- @output tail -- the new loop

-- @skip
SELECT 'failed to peel the last iteration' AS message
WHERE :step_constant <= 1 OR CASE
    WHEN :is_static AND :trip_count > 0
    THEN _wrapped(:width, :lower_constant, :trip_count, :step_constant)
         = _wrapped(:width, :upper_constant, 0, 0)
    WHEN :is_static OR (:lower != :upper AND :type = 'index')
    THEN _simplify(format('(%s) mod s%d', :span, :step)) = 0
END;

-- @call order_bounds()

-- @if
SELECT 1 WHERE NOT :is_static AND NOT :is_affine;
    -- @call clamp_upper(anchor = :loop)
-- @end

-- @let
SELECT ir_result(CASE
    WHEN :is_static
    THEN ir_create('before', :loop, 'arith.constant #1 : !2',
                   _wrapped(:width, :lower_constant, max(:trip_count - 1, 0), :step_constant),
                       :step)
    WHEN :is_affine
    THEN ir_create('before', :loop,
                   'affine.apply affine_map<()[s0, s1, s2] -> (s1 - (s1 - s0) mod s2)>()[%1, %2, %3]',
                   :lower, :upper, :step)
    ELSE ir_create('before', :loop,
                   '%span = arith.subi %2, %1 : !1
                    %partial = arith.remui %span, %3 : !1
                    arith.subi %2, %partial : !1',
                   :lower, :last, :step)
END, 0) AS split;

-- If the loop ends below its start, so does the affine.apply.
-- @let
SELECT iif(:is_ordered OR :is_static OR NOT :is_affine, :split,
           ir_result(ir_create('before', :loop, 'arith.maxsi %1, %2 : index', :split, :lower), 0))
           AS tail_lower;

-- @call split_loop()

UPDATE uses SET value = :tail_lower WHERE op = :tail AND idx = 0;
UPDATE uses SET value = :split WHERE op = :loop AND idx = 1;

-- Tiling leaves min(step, upper - induction), which is now one or the other.
-- @for each
SELECT o.id AS extremum, iif(o.name = 'affine.min', 1, -1) AS sign,
       i.induction AS position, part.id = :loop AS is_whole
FROM ops AS part
CROSS JOIN _loop_inductions AS i ON i.loop = part.id
CROSS JOIN ops AS o ON o.name IN ('affine.min', 'affine.max')
    AND o.pre BETWEEN part.pre AND part.post
WHERE part.id IN (:loop, :tail) AND :type = 'index' AND NOT :is_unsigned;

    -- @let
    SELECT _peeled_choice(_formulas(:extremum, 'map'), :sign, :position, :upper, :step, :is_whole)
               AS choice;

    SELECT ir_replace_op(:extremum, ir_create(
        'before', :extremum, '"affine.apply"(%1) <{map = #2}> : (!1) -> index',
        _affine_operands(:choice), _affine_map(:choice)
    ))
    WHERE :choice IS NOT NULL;
-- @end
