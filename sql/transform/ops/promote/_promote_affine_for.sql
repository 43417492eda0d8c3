-- Replaces :inlined, an affine.for with one lower bound that runs once, with its body.
-- @input inlined

-- @let
SELECT i.induction AS inlined_induction, map.text AS start_map,
       _formulas(:inlined, 'lowerBoundMap') AS start,
       (SELECT json_group_array(value)
        FROM (SELECT u.value
              FROM _segment_starts AS s
              CROSS JOIN uses AS u ON u.op = s.op AND u.idx < s.start
              WHERE s.op = :inlined AND s.segment = 'upperBoundOperands'
              ORDER BY u.idx)) AS start_operands
FROM _loop_inductions AS i
CROSS JOIN attrs AS map ON map.op = i.loop AND map.name = 'lowerBoundMap'
WHERE i.loop = :inlined;

-- MLIR puts a constant at the top of the function.
-- @let
WITH RECURSIVE ancestors (id, parent, pre, is_function) AS (
    SELECT id, parent, pre, 0 FROM ops WHERE id = :inlined
    UNION ALL
    SELECT up.id, up.parent, up.pre, info.is_function
    FROM ancestors
    CROSS JOIN ops AS up ON up.id = ancestors.parent AND up.pre < ancestors.pre
    CROSS JOIN _op_info AS info
        ON info.name = up.name AND (info.is_function OR NOT info.is_isolated)
    WHERE NOT ancestors.is_function
)
SELECT b.id AS entry
FROM ancestors
CROSS JOIN regions AS r ON r.op = ancestors.id AND r.idx = 0
CROSS JOIN blocks AS b ON b.region = r.id AND b.idx = 0
WHERE ancestors.is_function;

-- @let
SELECT json_array(CASE
    WHEN NOT EXISTS (SELECT 1 FROM uses WHERE value = :inlined_induction) THEN :inlined_induction
    WHEN :start_map = 'affine_map<(d0) -> (d0)>' THEN ir_operand(:inlined, 0)
    WHEN :start = CAST(CAST(:start AS INTEGER) AS TEXT) THEN ir_result(ir_set_origin(ir_create(
        iif(:entry, 'start', 'before'), ifnull(:entry, :inlined),
        'arith.constant #1 : index', CAST(:start AS INTEGER)
    ), :inlined), 0)
    ELSE ir_result(ir_create('before', :inlined, '"affine.apply"(%1) <{map = #2}> : (!1) -> index',
                             :start_operands, :start_map), 0)
END) AS inductions;

-- @call inline_loop()
