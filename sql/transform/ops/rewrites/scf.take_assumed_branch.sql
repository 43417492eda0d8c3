-- @op transform.scf.take_assumed_branch
-- @summary Replaces each scf.if with its then branch, or its else branch.
-- @operand target op
-- @attribute take_else_branch flag
-- @edits

-- @for each
SELECT id AS branching FROM {target} ORDER BY pos;

    -- An earlier target may have taken this one away with its other branch.
    -- @if
    SELECT o.name AS kind,
           (SELECT b.id
            FROM regions AS r
            CROSS JOIN blocks AS b ON b.region = r.id
            WHERE r.op = o.id AND r.idx = :take_else_branch) AS branch
    FROM ops AS o
    WHERE o.id = :branching;

        -- @skip
        SELECT 'transform applied to the wrong op kind' AS message,
               'when applied to this op' AS note, :branching AS op
        WHERE :kind != 'scf.if';

        -- @fail definite
        SELECT format('requires an scf.if op with a single-block `%s` region',
                      iif(:take_else_branch, 'else', 'then')) AS message
        WHERE :branch IS NULL;

        -- @let
        SELECT ir_inline_block('before', :branching, :branch, '[]') AS yielded;

        SELECT ir_replace_uses(ir_result(:branching, key), value) FROM json_each(:yielded);

        SELECT ir_erase(:branching);
    -- @end
-- @end
