-- Coalesces affine.for loops that all go from 0 in steps of 1.
-- @input top, bottom -- the depths in loop_nest of the band: the nested loops that become one
-- @input anchor -- the outermost of them
-- @input newest -- the highest id of an op so far
-- @output has_merged

-- @let
SELECT NULL AS product, 0 AS has_doubt;

-- Each count is a value.
-- @for each
SELECT n.depth, map.text AS map,
       iif(instr(_formulas(n.loop, 'upperBoundMap'), ','), 'min', 'apply') AS combiner,
       (SELECT json_group_array(value)
        FROM (SELECT u.value
              FROM _segment_starts AS s
              CROSS JOIN uses AS u ON u.op = s.op AND u.idx >= s.start
              WHERE s.op = n.loop AND s.segment = 'upperBoundOperands'
              ORDER BY u.idx)) AS operands
FROM loop_nest AS n
CROSS JOIN attrs AS map ON map.op = n.loop AND map.name = 'upperBoundMap'
WHERE n.depth BETWEEN :top AND :bottom
ORDER BY n.depth;

    -- @let
    SELECT ir_result(ir_create(
        'before', :anchor, '"affine.' || :combiner || '"(%1) <{map = #2}> : (!1) -> index',
        :operands, :map), 0) AS value;

    -- @call guard_count()

    UPDATE loop_nest SET count = :value WHERE depth = :depth;

    -- @let
    SELECT iif(:product IS NULL, :value, ir_result(ir_create(
        'before', :anchor, 'affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%1)[%2]',
        :product, :value), 0)) AS product;
-- @end

-- @let
SELECT 's' || :product AS formulas, induction AS rest,
       (SELECT loop FROM loop_nest WHERE depth = :top + 1) AS first_op
FROM _loop_inductions
WHERE loop = :anchor;

-- @call set_affine_bound(bounded = :anchor, bound = 'upperBound')

-- The digits of the new induction variable, from the fastest to the slowest.
-- @for each
SELECT depth, count FROM loop_nest WHERE depth > :top AND depth <= :bottom ORDER BY depth DESC;
    -- @let
    SELECT ir_result(ir_create(
               'before', :first_op, 'affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%1)[%2]',
               :rest, :count), 0) AS position,
           ir_result(ir_create(
               'before', :first_op, 'affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%1)[%2]',
               :rest, :count), 0) AS rest;

    UPDATE loop_nest SET position = :position WHERE depth = :depth;
-- @end

UPDATE loop_nest SET position = :rest WHERE depth = :top;

-- @call merge_band()
