-- reads: _suspect_signatures
-- A call names a function, passes what it takes, and has the results that it returns.
WITH resolved AS MATERIALIZED (
    SELECT o.id, reference.target AS name, reference.symbol
    FROM _suspect_signatures AS s
    CROSS JOIN ops AS o ON o.id = s.op
    CROSS JOIN _op_info AS info ON info.name = o.name AND info.is_call
    CROSS JOIN symbol_uses AS reference ON reference.op = o.id AND reference.attr = 'callee'
)
SELECT call.id,
       iif(callee.type IS NULL,
           '''' || call.name || ''' does not reference a valid function',
           'has operand or result types that don''t match its callee''s type, '
           || (SELECT text FROM types WHERE id = callee.type))
FROM resolved AS call
LEFT JOIN ops AS symbol ON symbol.id = call.symbol
LEFT JOIN _op_info AS info ON info.name = symbol.name
LEFT JOIN _attribute_entries AS entry
    ON entry.attrs = symbol._attrs AND entry.name = 'function_type'
LEFT JOIN _attributes AS callee ON callee.id = entry.attribute AND info.is_function
WHERE symbol.id IS NULL
   OR NOT info.is_function
   OR ((SELECT kind FROM types WHERE id = callee.type) = 'function' AND (
          (SELECT count(*) FROM _type_members WHERE type = callee.type)
          <> (SELECT count(*) FROM uses WHERE op = call.id)
             + (SELECT count(*) FROM "values" WHERE op = call.id)
          OR EXISTS (
              SELECT 1
              FROM _type_members AS m
              WHERE m.type = callee.type
                AND m.member IS NOT iif(
                    m.is_result,
                    (SELECT type FROM "values" WHERE op = call.id AND idx = m.idx),
                    (SELECT coalesce((SELECT type FROM "values" WHERE id = value), m.member)
                     FROM uses
                     WHERE op = call.id AND idx = m.idx)))));
