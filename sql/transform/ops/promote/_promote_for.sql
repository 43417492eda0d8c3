-- Replaces the loop :inlined with its inits if :trips is 0 or, if it is an scf.for and :trips is 1,
-- with its body.
-- @input inlined, trips

-- @if
SELECT 1 WHERE :trips = 0;
    SELECT ir_replace_uses(result, init) FROM loop_iter_args WHERE loop = :inlined;
    SELECT ir_erase(:inlined);
-- @end

-- @if
SELECT json_array(ir_operand(:inlined, 0)) AS inductions WHERE :trips = 1;
    -- @call inline_loop()
-- @end
