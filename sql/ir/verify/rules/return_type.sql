-- reads: _suspect_signatures
-- A return gives what the function around it says it returns.
SELECT o.id, 'has operands that don''t match the result types of the enclosing function, '
             || (SELECT text FROM types WHERE id = f.type)
FROM _suspect_signatures AS s
CROSS JOIN ops AS o ON o.id = s.op
CROSS JOIN _op_info AS info ON info.name = o.name AND info.is_return
CROSS JOIN _function_types AS f ON f.op = o.parent
WHERE (SELECT count(*) FROM uses WHERE op = o.id)
      <> (SELECT count(*) FROM _type_members WHERE type = f.type AND is_result = 1)
   OR EXISTS (SELECT 1
              FROM uses AS u
              CROSS JOIN "values" AS v ON v.id = u.value
              CROSS JOIN _type_members AS m ON m.type = f.type AND m.is_result = 1 AND m.idx = u.idx
              WHERE u.op = o.id AND v.type <> m.member);
