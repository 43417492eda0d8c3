-- @op transform.loop.peel
-- @summary Moves the last, partial step of each scf.for, or its first step, into a loop of its own.
-- @operand target op consumed
-- @result peeled_loop op
-- @result remainder_loop op optional
-- @attribute peel_front flag
-- @attribute fail_if_already_divisible flag
-- @edits

-- As in MLIR, a step that divides the range fails whatever fail_if_already_divisible says.

-- @call check_nesting()

-- @for each
SELECT o.id AS loop, o.name AS kind
FROM {target} AS t
CROSS JOIN ops AS o ON o.id = t.id
ORDER BY t.pos;

    -- @skip
    SELECT 'transform applied to the wrong op kind' AS message,
           'when applied to this op' AS note, :loop AS op
    WHERE :kind != 'scf.for';

    -- @call read_loop()

    -- Whether an affine.apply can take the bounds as symbols.
    -- @let
    SELECT :type = 'index' AND NOT :is_unsigned
        AND NOT max(_is_affine_dimension(value)) AS is_affine
    FROM uses
    WHERE op = :loop AND idx < 3;

    -- @if
    SELECT 1 WHERE :peel_front;
        -- @call peel_first()
    -- @else
        -- @call peel_last()
    -- @end

    INSERT INTO {peeled_loop} (id) VALUES (:loop);
    INSERT INTO {remainder_loop} (id) VALUES (iif(:peel_front, :head, :tail));
-- @end
