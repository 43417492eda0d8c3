-- Sets :value to a value for :formula, which has been simplified. If that takes an op, it goes to
-- the :side of :beside.
-- @input formula, side, beside
-- @output value

-- @let
SELECT CASE
    WHEN typeof(:formula) = 'integer'
    THEN ir_result(ir_create(:side, :beside, 'arith.constant #1 : index', :formula), 0)
    WHEN NOT instr(:formula, ' ') THEN CAST(substr(:formula, 2) AS INTEGER)
    ELSE ir_result(ir_create(:side, :beside, '"affine.apply"(%1) <{map = #2}> : (!1) -> index',
                             _affine_operands(:formula), _affine_map(:formula)), 0)
END AS value;
