-- @op transform.loop.promote_if_one_iteration
-- @summary Replaces each scf.for or scf.forall that runs once with its body.
-- @operand target op consumed
-- @edits

-- @call check_nesting()

-- @for each
SELECT o.id AS inlined, o.name AS kind
FROM {target} AS t
CROSS JOIN ops AS o ON o.id = t.id
ORDER BY t.pos;

    -- @skip
    SELECT 'transform applied to the wrong op kind' AS message,
           'when applied to this op' AS note, :inlined AS op
    WHERE NOT EXISTS (SELECT 1 FROM _loop_info WHERE name = :kind);

    -- @let
    SELECT trip_count, lower, upper, step_constant FROM loops WHERE op = :inlined;

    -- An upper bound that adds a constant to the lower bound, and does not wrap, tells too.
    -- @if
    SELECT coalesce(:trip_count, iif(:lower = :upper, 0, NULL), (
        SELECT iif(span.integer <= 0, 0, iif(span.integer <= :step_constant, 1, NULL))
        FROM "values" AS v
        CROSS JOIN ops AS sum ON sum.id = v.op AND +sum.name = 'arith.addi'
        CROSS JOIN attrs AS flags ON flags.op = sum.id AND flags.name = 'overflowFlags'
        CROSS JOIN _constants AS span ON span.id = ir_operand(sum.id, 1)
        WHERE v.id = :upper AND ir_operand(sum.id, 0) = :lower
          AND iif(EXISTS (SELECT 1 FROM attrs WHERE op = :inlined AND name = 'unsignedCmp'),
                  flags.text IN ('#arith.overflow<nuw>', '#arith.overflow<nsw, nuw>')
                      AND span.integer >= 0,
                  flags.text IN ('#arith.overflow<nsw>', '#arith.overflow<nsw, nuw>'))
    )) AS trips
    WHERE :kind = 'scf.for';
        -- @call promote_for()
    -- @end

    -- @if
    SELECT 1 WHERE :kind = 'scf.forall' AND :trip_count = 1;
        -- @call promote_forall()
    -- @end
-- @end
