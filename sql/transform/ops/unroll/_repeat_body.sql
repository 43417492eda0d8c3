-- Makes a loop's body :factor copies of itself, taken from :tail, the loop or a copy of it. Each takes
-- its iter_args from what the one before it yields.
-- @input kind -- the loop's op name
-- @input tail, factor
-- @input induction, body, width, step, step_constant -- from read_loop

-- @let
SELECT o.id AS terminator,
       (SELECT block FROM ops WHERE parent = :tail LIMIT 1) AS pattern,
       (SELECT json_group_array(value)
        FROM (SELECT value FROM uses WHERE op = o.id ORDER BY idx)) AS carried,
       EXISTS (SELECT 1 FROM uses WHERE value = :induction) AS needs_induction
FROM ops AS o
WHERE o.block = :body
ORDER BY o.pre DESC
LIMIT 1;

-- New ops at the end of the body derive from the loop. The terminator follows them there.
-- @for each
WITH RECURSIVE copies (copy) AS (
    SELECT 1 WHERE :factor > 1
    UNION ALL
    SELECT copy + 1 FROM copies WHERE copy + 1 < :factor
)
SELECT copy FROM copies;

    -- @let
    SELECT CASE
        WHEN NOT :needs_induction THEN :induction
        WHEN :kind = 'affine.for' THEN ir_result(ir_create(
            'end', :body, 'affine.apply affine_map<(d0) -> (d0 + #2)>(%1)',
            :induction, :copy * :step_constant), 0)
        ELSE ir_result(ir_create(
            'end', :body,
            '%copy = arith.constant #3 : !1
             %offset = arith.muli %2, %copy : !1
             arith.addi %1, %offset : !1',
            :induction, :step, ifnull(_wrapped(:width, :copy, 0, 0), :copy)), 0)
    END AS advanced;

    -- @let
    SELECT ir_clone_block('end', :body, :pattern, json_group_array(value)) AS carried
    FROM (SELECT :advanced AS value UNION ALL SELECT value FROM json_each(:carried));
-- @end

SELECT ir_move('end', :body, :terminator) WHERE :factor > 1;

UPDATE uses SET value = :carried ->> idx WHERE op = :terminator;
