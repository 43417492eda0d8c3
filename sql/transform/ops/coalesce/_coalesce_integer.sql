-- Coalesces scf.for loops with arith ops. The new loop keeps the type of the old ones if that is
-- sure to hold the product of their trip counts, and else it counts in index.
-- @input top, bottom -- the depths in loop_nest of the band: the nested loops that become one
-- @input anchor -- the outermost of them
-- @input innermost -- the body of the innermost
-- @input newest -- the highest id of an op so far
-- @output has_merged

-- @let
SELECT 1 AS product, 0 AS widens, NULL AS band_type, 0 AS has_doubt;

-- @for each
SELECT loop FROM loop_nest WHERE depth BETWEEN :top AND :bottom ORDER BY depth;
    -- @call read_loop()
    -- @let
    SELECT :product * max(:trip_count, 1) AS product, :type AS band_type,
           :widens OR :type != ifnull(:band_type, :type)
           OR iif(:is_static, :width < 64 AND :product * max(:trip_count, 1) > :signed_max IS NOT 0,
                  :width < 64 OR :is_unsigned)
           OR (:is_unsigned AND :width >= 64) AS widens;
-- @end

-- @let
SELECT iif(:widens, 'index', :band_type) AS band_type, NULL AS new_lower, NULL AS new_step;

-- Each count is a value, or NULL if it is 1.
-- @for each
SELECT depth, loop FROM loop_nest WHERE depth BETWEEN :top AND :bottom ORDER BY depth;
    -- @call read_loop()

    -- @let
    SELECT :lower_constant IS 0 AND :step_constant IS 1 AND :type = :band_type
           AND :trip_count IS NOT 0 AS is_normal;

    -- @if
    SELECT 1 WHERE :is_static;
        -- @let
        SELECT iif(:is_normal, :upper, ir_result(ir_create(
            'before', :anchor, 'arith.constant #1 : ' || :band_type, :trip_count), 0)) AS count;
    -- @else
        -- @call count_trips()
    -- @end

    UPDATE loop_nest SET count = iif(:trip_count IS 1, NULL, :count) WHERE depth = :depth;

    -- @let
    SELECT iif(:is_normal, :lower, ir_result(ir_create(
               'before', :anchor, 'arith.constant 0 : ' || :band_type), 0)) AS zero,
           iif(:is_normal, :step, ir_result(ir_create(
               'before', :anchor, 'arith.constant 1 : ' || :band_type), 0)) AS one;

    -- @let
    SELECT ifnull(:new_lower, :zero) AS new_lower, ifnull(:new_step, :one) AS new_step;
-- @end

-- @let
SELECT NULL AS new_upper, induction AS rest,
       (SELECT id FROM ops WHERE block = :innermost ORDER BY pre LIMIT 1) AS first_op,
       (SELECT min(depth) FROM loop_nest
        WHERE depth BETWEEN :top AND :bottom AND count IS NOT NULL) AS slowest
FROM _loop_inductions
WHERE loop = :anchor;

UPDATE "values" SET type = ir_type(:band_type) WHERE id = :rest AND :widens;

SELECT ir_set_attr(:anchor, 'unsignedCmp', NULL) WHERE :widens;

-- @for each
SELECT count
FROM loop_nest
WHERE depth BETWEEN :slowest AND :bottom AND count IS NOT NULL
ORDER BY depth;
    -- @let
    SELECT iif(:new_upper IS NULL, :count, ir_result(ir_create(
        'before', :anchor, 'arith.muli %1, %2 : !1', :new_upper, :count), 0)) AS new_upper;
-- @end

-- @let
SELECT coalesce(:new_upper, ir_result(ir_create(
    'before', :anchor, 'arith.constant 1 : ' || :band_type), 0)) AS new_upper;

-- The digits of the new induction variable, from the fastest to the slowest.
-- @for each
SELECT depth, count
FROM loop_nest
WHERE depth BETWEEN :top AND :bottom
ORDER BY iif(depth < ifnull(:slowest, :bottom + 1), depth, 2 * :bottom + 1 - depth);

    UPDATE loop_nest
    SET position = CASE
        WHEN :count IS NULL
        THEN ir_result(ir_create('before', :first_op, 'arith.constant 0 : !1', :rest), 0)
        WHEN :depth = :slowest THEN :rest
        ELSE ir_result(ir_create('before', :first_op, 'arith.remsi %1, %2 : !1', :rest, :count), 0)
    END
    WHERE depth = :depth;

    -- @let
    SELECT iif(:count IS NULL OR :depth = :slowest, :rest, ir_result(ir_create(
        'before', :first_op, 'arith.divsi %1, %2 : !1', :rest, :count), 0)) AS rest;
-- @end

-- A loop's position is its lower bound, and its digit times its step.
-- @for each
SELECT n.depth, n.position, lower.value AS lower, step.value AS step,
       (SELECT type FROM vals WHERE id = step.value) AS type
FROM loop_nest AS n
CROSS JOIN uses AS lower ON lower.op = n.loop AND lower.idx = 0
CROSS JOIN uses AS step ON step.op = n.loop AND step.idx = 2
WHERE n.depth BETWEEN :top AND :bottom
ORDER BY n.depth DESC;

    -- @let
    SELECT iif(:type = :band_type, :position, ir_result(ir_create(
        'before', :first_op, 'arith.index_cast %1 : index to !2',
        :position, :step), 0)) AS position;

    -- @let
    SELECT iif(_simplify('s' || :step) = 1, :position, ir_result(ir_create(
        'before', :first_op, 'arith.muli %1, %2 : !1', :position, :step), 0)) AS position;

    UPDATE loop_nest
    SET position = iif(_simplify('s' || :lower) = 0, :position, ir_result(ir_create(
        'before', :first_op, 'arith.addi %1, %2 : !1', :position, :lower), 0))
    WHERE depth = :depth;
-- @end

UPDATE uses
SET value = json_array(:new_lower, :new_upper, :new_step) ->> idx
WHERE op = :anchor AND idx < 3;

-- @call merge_band()
