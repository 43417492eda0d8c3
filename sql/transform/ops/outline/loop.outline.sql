-- @op transform.loop.outline
-- @summary Moves each op into a new function, and calls that in its place.
-- @operand target op consumed
-- @result function op
-- @result call op optional
-- @attribute func_name string
-- @edits

-- The values that the op uses from outside, and what stands for each in the new function.
-- @setup
CREATE TEMP TABLE IF NOT EXISTS outline_captures (
    idx INTEGER PRIMARY KEY,
    value INTEGER NOT NULL UNIQUE,
    replacement INTEGER
);

-- @let
SELECT NULL AS named_scope, NULL AS suffix;

-- @for each
SELECT id AS outlined FROM {target} ORDER BY pos;

    -- @let
    WITH RECURSIVE ancestors (id, parent, pre, is_function) AS (
        SELECT id, parent, pre, 0 FROM ops WHERE id = :outlined
        UNION ALL
        SELECT up.id, up.parent, up.pre,
               coalesce(info.is_function,
                        EXISTS (SELECT 1 FROM attrs WHERE op = up.id AND name = 'function_type'))
        FROM ancestors
        CROSS JOIN ops AS up ON up.id = ancestors.parent AND up.pre < ancestors.pre
        LEFT JOIN _op_info AS info ON info.name = up.name
        WHERE NOT ancestors.is_function AND info.is_symbol_table IS NOT 1
    )
    SELECT id AS caller, parent AS scope FROM ancestors WHERE is_function;

    -- @fail silenceable
    SELECT 'failed to outline' AS message, nullif(obstacle, '') AS note,
           'target op' AS note, :outlined AS op
    FROM (
        SELECT CASE
            WHEN (SELECT count(*) FROM regions WHERE op = o.id) != 1 THEN ''
            WHEN :caller IS NULL THEN 'the target is not inside a function'
            WHEN (SELECT is_terminator FROM _op_info WHERE name = o.name)
            THEN 'the target is a terminator'
            WHEN NOT EXISTS (SELECT 1 FROM _loop_info WHERE name = o.name)
             AND EXISTS (SELECT 1 FROM "values" AS v CROSS JOIN types AS t ON t.id = v.type
                         WHERE v.op = o.id AND t.kind = 'memref')
             AND EXISTS (SELECT 1 FROM ops
                         WHERE name = 'memref.alloca' AND pre BETWEEN o.pre AND o.post)
            THEN 'the target may yield a memref.alloca, which would not outlive the new function'
        END AS obstacle
        FROM ops AS o
        WHERE o.id = :outlined
    )
    WHERE obstacle IS NOT NULL;

    -- @call unused_name()

    -- They become arguments in the order in which a post-order walk meets them.
    DELETE FROM outline_captures;

    INSERT OR IGNORE INTO outline_captures (value)
    SELECT u.value
    FROM ops AS whole
    CROSS JOIN ops AS user ON user.pre BETWEEN whole.pre AND whole.post
    CROSS JOIN uses AS u ON u.op = user.id
    CROSS JOIN "values" AS v ON v.id = u.value
    CROSS JOIN ops AS owner ON owner.id = coalesce(v.op, (
        SELECT r.op FROM blocks AS b CROSS JOIN regions AS r ON r.id = b.region WHERE b.id = v.block
    ))
    WHERE whole.id = :outlined AND +owner.pre NOT BETWEEN whole.pre AND whole.post
    ORDER BY user.post, u.idx;

    -- @let
    SELECT (SELECT json_group_array(value)
            FROM (SELECT value FROM outline_captures ORDER BY idx)) AS captures,
           (SELECT json_group_array(id)
            FROM (SELECT id FROM "values" WHERE op = :outlined ORDER BY idx)) AS results;

    -- As in MLIR, the call is wrapped in an scf.execute_region.
    -- @let
    SELECT ir_create('before', :outlined, format(
        '"scf.execute_region"() ({
             %s func.call @1(%%2) : (!2) -> (!3)
             "scf.yield"(%s) : (!3) -> ()
         }) : () -> (!3)',
        group_concat('%r' || key) || ' =', group_concat('%r' || key)
    ), :name, :captures, :results) AS wrapper
    FROM json_each(:results);

    -- @let
    SELECT min(id) AS new_call FROM ops WHERE parent = :wrapper;

    SELECT ir_replace_uses(value, ir_result(:wrapper, key)) FROM json_each(:results);

    -- @let
    SELECT ir_set_origin(ir_create(
        'before', :caller,
        '"func.func"() <{function_type = (!1) -> (!2), sym_name = #3}> ({
             "func.return"(%2) : (!2) -> ()
         }) : () -> ()',
        :captures, :results, ir_quote(:name)
    ), :outlined) AS callee;

    -- @let
    SELECT b.id AS entry, ir_move('start', b.id, :outlined)
    FROM regions AS r
    CROSS JOIN blocks AS b ON b.region = r.id
    WHERE r.op = :callee;

    INSERT INTO "values" (block, idx, type, _name, _location, _line, _col)
    SELECT :entry, c.idx - 1, v.type, v._name, coalesce(o._location, v._location),
           coalesce(o._line, v._line), coalesce(o._col, v._col)
    FROM outline_captures AS c
    CROSS JOIN "values" AS v ON v.id = c.value
    LEFT JOIN ops AS o ON o.id = v.op
    ORDER BY c.idx;

    -- An index constant keeps its argument, but the function uses a copy of it.
    UPDATE outline_captures AS c
    SET replacement = coalesce((
        SELECT ir_result(ir_clone('start', :entry, o.id), 0)
        FROM vals AS v
        CROSS JOIN ops AS o ON o.id = v.op
        WHERE v.id = c.value AND v.type = 'index' AND +o.name = 'arith.constant'
    ), (SELECT id FROM "values" WHERE block = :entry AND idx = c.idx - 1));

    UPDATE uses
    SET value = (SELECT replacement FROM outline_captures WHERE value = uses.value)
    WHERE op IN (SELECT user.id
                 FROM ops AS whole
                 CROSS JOIN ops AS user ON user.pre BETWEEN whole.pre AND whole.post
                 WHERE whole.id = :outlined)
      AND EXISTS (SELECT 1 FROM outline_captures WHERE value = uses.value);

    INSERT INTO {function} (id) VALUES (:callee);
    INSERT INTO {call} (id) VALUES (:new_call);
-- @end
