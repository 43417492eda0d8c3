-- reads: _suspect_ops
-- The symbols of a symbol table have different names. An op that is held as written, and has
-- neither a visibility nor a region, may only seem to define one.
SELECT symbol.op, 'is a redefinition of symbol named ''' || symbol.name || ''''
FROM _suspect_ops AS s
CROSS JOIN symbols AS symbol ON symbol.op = s.op
WHERE EXISTS (SELECT 1
              FROM symbols AS earlier
              WHERE name = symbol.name AND scope = symbol.scope AND op < symbol.op
                AND NOT EXISTS (SELECT 1
                                FROM written
                                WHERE op IN (earlier.op, symbol.op)
                                  AND NOT EXISTS (SELECT 1 FROM regions WHERE op = written.op)
                                  AND NOT EXISTS (SELECT 1
                                                  FROM attrs
                                                  WHERE op = written.op
                                                    AND name = 'sym_visibility')))
  AND EXISTS (SELECT 1
              FROM ops AS scope
              CROSS JOIN _op_info AS info ON info.name = scope.name
              WHERE scope.id = symbol.scope AND info.is_symbol_table);
