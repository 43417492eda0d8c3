-- @op transform.loop.unroll
-- @summary Repeats the body of each scf.for or affine.for, and adds a loop for the rest.
-- @operand target op consumed
-- @attribute factor integer
-- @edits

-- @fail definite
SELECT '''transform.loop.unroll'' op attribute ''factor'' failed to satisfy constraint: '
       || '64-bit signless integer attribute whose value is positive' AS message
WHERE :factor < 1;

-- @call check_nesting()

-- Each copy of a body takes up to three more ops, and is copied again by each target around it.
-- @let
WITH RECURSIVE growth (loop, parent, pre, ops) AS (
    SELECT o.id, o.parent, o.pre,
           (SELECT iif(count(*) > 1, count(*) + 2, 0) FROM ops WHERE pre > o.pre AND pre < o.post)
               * (:factor - 1)
    FROM {target} AS t
    CROSS JOIN ops AS o ON o.id = t.id
    WHERE +o.name IN ('scf.for', 'affine.for')
    UNION ALL
    SELECT growth.loop, up.parent, up.pre,
           growth.ops * iif(up.id IN (SELECT id FROM {target}), :factor, 1)
    FROM growth
    CROSS JOIN ops AS up ON up.id = growth.parent AND up.pre < growth.pre
)
SELECT loop AS largest, max(ops) > _growth_limit(TRUE) AS is_one_too_large,
       total(ops) > _growth_limit(FALSE) AS are_all_too_large
FROM growth
WHERE parent IS NULL;

-- @fail definite
SELECT format('unrolling by %d would pass the limit of %d new ops for one %s', :factor,
              _growth_limit(:is_one_too_large), iif(:is_one_too_large, 'loop', 'step')) AS message,
       'target op' AS note, :largest AS op
WHERE :is_one_too_large OR :are_all_too_large;

-- @for each
SELECT o.id AS loop, o.name AS kind,
       (SELECT count(*) FROM (SELECT 1 FROM ops WHERE parent = o.id LIMIT 2)) > 1 AS has_body
FROM {target} AS t
CROSS JOIN ops AS o ON o.id = t.id
ORDER BY t.pos;

    -- @skip
    SELECT 'failed to unroll, incorrect type of payload' AS message
    WHERE :kind NOT IN ('scf.for', 'affine.for');

    -- @call read_loop()

    -- @if
    SELECT 1 WHERE :kind = 'scf.for' AND :has_body;
        -- @call unroll_for()
    -- @end

    -- @if
    SELECT 1 WHERE :kind = 'affine.for' AND (:has_body OR :factor = 1);
        -- @call unroll_affine_for()
    -- @end
-- @end
