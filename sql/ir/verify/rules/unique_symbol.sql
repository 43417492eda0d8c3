-- reads: _suspect_ops
-- The symbols of a symbol table have different names.
SELECT symbol.op, 'is a redefinition of symbol named ''' || symbol.name || ''''
FROM _suspect_ops AS s
CROSS JOIN symbols AS symbol ON symbol.op = s.op
WHERE EXISTS (SELECT 1
              FROM symbols
              WHERE name = symbol.name AND scope = symbol.scope AND op < symbol.op)
  AND EXISTS (SELECT 1
              FROM ops AS scope
              CROSS JOIN _op_info AS info ON info.name = scope.name
              WHERE scope.id = symbol.scope AND info.is_symbol_table);
