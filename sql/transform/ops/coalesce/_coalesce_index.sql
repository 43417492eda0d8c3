-- Coalesces scf.for loops with affine ops. These, the unused ones too, are those that MLIR makes.
-- @input top, bottom -- the depths in loop_nest of the band: the nested loops that become one
-- @input anchor -- the outermost of them
-- @input innermost -- the body of the innermost
-- @input newest -- the highest id of an op so far
-- @output has_merged

-- @let
SELECT 'before' AS side, :anchor AS beside, 0 AS has_doubt, 1 AS product,
       NULL AS new_lower, NULL AS new_step;

-- Each count is an integer or else a formula.
-- @for each
SELECT depth, _simplify(format('(-s%d + s%d) ceildiv s%d', ir_operand(loop, 0), ir_operand(loop, 1),
                               ir_operand(loop, 2))) AS formula
FROM loop_nest
WHERE depth BETWEEN :top AND :bottom
ORDER BY depth;

    -- @if
    SELECT 1 WHERE typeof(:formula) != 'integer';
        -- @call materialize()
        -- @call guard_count()
        UPDATE loop_nest SET count = 's' || :value WHERE depth = :depth;
    -- @else
        UPDATE loop_nest SET count = :formula WHERE depth = :depth;
    -- @end

    -- @let
    SELECT ir_result(ir_create('before', :anchor, 'arith.constant 0 : index'), 0) AS zero,
           iif(typeof(count) = 'integer',
               ir_create('before', :anchor, 'arith.constant #1 : index', count), NULL),
           ir_result(ir_create('before', :anchor, 'arith.constant 1 : index'), 0) AS one
    FROM loop_nest
    WHERE depth = :depth;

    -- @let
    SELECT iif(:depth = :top, :zero, :new_lower) AS new_lower,
           iif(:depth = :top, :one, :new_step) AS new_step;
-- @end

-- @for each
SELECT depth, count FROM loop_nest WHERE depth BETWEEN :top AND :bottom ORDER BY depth;
    -- @let
    SELECT _simplify(format('(%s) * %s', :product, :count)) AS formula;

    -- @if
    SELECT 1 WHERE typeof(:formula) != 'integer' OR :depth = :bottom;
        -- @call materialize()
    -- @end

    -- @let
    SELECT iif(typeof(:formula) = 'integer', :formula, 's' || :value) AS product;
-- @end

-- @let
SELECT :value AS new_upper, 'after' AS side, ir_create(
    'start', :innermost,
    '"affine.delinearize_index"(%1) <{static_basis = #2}> : (!1) -> ('
        || group_concat('index', ', ') || ')',
    '[' || (SELECT induction FROM _loop_inductions WHERE loop = :anchor)
        || group_concat(iif(typeof(count) = 'integer', '', ',' || substr(count, 2)), '') || ']',
    'array<i64: ' || group_concat(iif(typeof(count) = 'integer', count, -1 << 63), ', ') || '>'
) AS beside
FROM (SELECT count FROM loop_nest WHERE depth BETWEEN :top AND :bottom ORDER BY depth);

-- @for each
SELECT depth, _simplify(format('s%d + d%d * s%d', ir_operand(loop, 0),
                               ir_result(:beside, depth - :top), ir_operand(loop, 2))) AS formula
FROM loop_nest
WHERE depth BETWEEN :top AND :bottom
ORDER BY depth;
    -- @call materialize()
    UPDATE loop_nest SET position = :value WHERE depth = :depth;
-- @end

UPDATE uses
SET value = json_array(:new_lower, :new_upper, :new_step) ->> idx
WHERE op = :anchor AND idx < 3;

-- @call merge_band()
