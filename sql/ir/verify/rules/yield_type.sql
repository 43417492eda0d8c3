-- reads: _suspect_signatures
-- A yield gives the results of the op around it. It can't stand for a return, nor a return for it.
SELECT o.id, iif(info.is_yield AND around.is_yielded_to,
                 'has operands that don''t match the result types of the ''' || owner.name
                 || ''' around it',
                 'cannot end a block of ''' || owner.name || '''')
FROM _suspect_signatures AS s
CROSS JOIN ops AS o ON o.id = s.op
CROSS JOIN _op_info AS info ON info.name = o.name AND (info.is_yield OR info.is_return)
CROSS JOIN ops AS owner ON owner.id = o.parent
CROSS JOIN _op_info AS around ON around.name = owner.name
WHERE (info.is_yield AND NOT info.is_return AND around.is_function)
   OR (info.is_return AND NOT info.is_yield AND around.is_yielded_to)
   OR (info.is_yield AND around.is_yielded_to AND (
          (SELECT count(*) FROM uses WHERE op = o.id)
          <> (SELECT count(*) FROM "values" WHERE op = owner.id)
          OR EXISTS (SELECT 1
                     FROM uses AS u
                     CROSS JOIN "values" AS given ON given.id = u.value
                     CROSS JOIN "values" AS result ON result.op = owner.id AND result.idx = u.idx
                     WHERE u.op = o.id AND given.type <> result.type)));
