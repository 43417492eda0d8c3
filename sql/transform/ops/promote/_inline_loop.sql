-- Replaces the loop :inlined with one run of its body. :inductions is a JSON array of the values
-- that stand for its induction variables.
-- @input inlined, inductions

-- @let
SELECT (SELECT b.id
        FROM regions AS r
        CROSS JOIN blocks AS b ON b.region = r.id
        WHERE r.op = :inlined) AS inlined_body,
       json_group_array(value) AS arguments
FROM (SELECT 0 AS part, key AS idx, value FROM json_each(:inductions)
      UNION ALL
      SELECT 1, idx, init FROM loop_iter_args WHERE loop = :inlined
      ORDER BY part, idx);

-- @let
SELECT ir_inline_block('before', :inlined, :inlined_body, :arguments) AS yielded;

SELECT ir_replace_uses(ir_result(:inlined, key), value) FROM json_each(:yielded);

SELECT ir_erase(:inlined);
