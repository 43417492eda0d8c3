-- Replaces :inlined, an scf.forall that runs once, with its body. The parallel inserts into each
-- shared output become a chain of plain ones.
-- @input inlined

-- @let
SELECT o.id AS terminator
FROM regions AS r
CROSS JOIN blocks AS b ON b.region = r.id
CROSS JOIN ops AS o ON o.block = b.id
WHERE r.op = :inlined
ORDER BY o.pre DESC
LIMIT 1;

-- @if
SELECT 1
WHERE NOT EXISTS (SELECT 1 FROM ops
                  WHERE parent = :terminator AND +name != 'tensor.parallel_insert_slice');

    -- @for each
    SELECT iter_arg AS shared, init AS tensor, result FROM loop_iter_args WHERE loop = :inlined;
        -- @for each
        SELECT o.id AS slice
        FROM uses AS u
        CROSS JOIN ops AS o ON o.id = u.op
        WHERE u.value = :shared AND u.idx = 1 AND +o.parent = :terminator
        ORDER BY o.pre;
            SELECT ir_move('before', :terminator, :slice);
            UPDATE ops SET name = 'tensor.insert_slice' WHERE id = :slice;
            UPDATE uses SET value = :tensor WHERE op = :slice AND idx = 1;
            INSERT INTO "values" (op, idx, type)
            SELECT :slice, 0, type FROM "values" WHERE id = :shared;
            -- @let
            SELECT ir_result(:slice, 0) AS tensor;
        -- @end
        SELECT ir_replace_uses(:result, :tensor);
    -- @end

    -- @let
    SELECT '[]' AS inductions;

    -- @for each
    SELECT b.value AS start, b.constant
    FROM _loop_inductions AS i
    CROSS JOIN _loop_bounds AS b ON b.loop = i.loop AND b.dim = i.dim AND b.role = 'lower'
    WHERE i.loop = :inlined
    ORDER BY i.dim;
        -- @let
        SELECT json_insert(:inductions, '$[#]', coalesce(:start, ir_result(
            ir_create('before', :inlined, 'arith.constant #1 : index', :constant), 0
        ))) AS inductions;
    -- @end

    -- @call inline_loop()
-- @end
