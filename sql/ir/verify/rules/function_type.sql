-- reads: _suspect_signatures
-- The entry block of a function takes the inputs of its function_type.
SELECT f.op, 'has entry block arguments that don''t match its function type, '
             || (SELECT text FROM types WHERE id = f.type)
FROM _suspect_signatures AS s
CROSS JOIN _function_types AS f ON f.op = s.op
CROSS JOIN regions AS r ON r.op = f.op AND r.idx = 0
CROSS JOIN blocks AS entry ON entry.region = r.id AND entry.idx = 0
WHERE (SELECT count(*) FROM "values" WHERE block = entry.id)
      <> (SELECT count(*) FROM _type_members WHERE type = f.type AND is_result = 0)
   OR EXISTS (SELECT 1
              FROM "values" AS v
              CROSS JOIN _type_members AS m ON m.type = f.type AND m.is_result = 0 AND m.idx = v.idx
              WHERE v.block = entry.id AND v.type <> m.member);
