-- reads: _suspect_op_rows
-- What an op has is numbered from 0 without gaps, refers to rows that exist, and goes with the op.
SELECT op, fault
FROM (
    SELECT s.op, CASE
        WHEN o.id IS NULL
            THEN CASE WHEN EXISTS (SELECT 1 FROM units WHERE root = s.op)
                      THEN 'is the root of a unit, and cannot be erased'
                      WHEN EXISTS (SELECT 1 FROM uses WHERE op = s.op)
                        OR EXISTS (SELECT 1 FROM "values" WHERE op = s.op)
                        OR EXISTS (SELECT 1 FROM regions WHERE op = s.op)
                        OR EXISTS (SELECT 1 FROM successors WHERE op = s.op)
                        OR EXISTS (SELECT 1 FROM symbols WHERE op = s.op)
                      THEN 'does not exist, but has rows in other tables'
                 END
        WHEN o.id <= 0 OR typeof(o.name) <> 'text' OR o.name = ''
            THEN 'needs a name and a positive id'
        WHEN (SELECT min(idx) <> 0 OR max(idx) <> count(*) - 1 FROM uses WHERE op = o.id)
            THEN 'has operands that are not numbered 0, 1, 2, ...'
        WHEN (SELECT min(idx) <> 0 OR max(idx) <> count(*) - 1 FROM successors WHERE op = o.id)
            THEN 'has successors that are not numbered 0, 1, 2, ...'
        WHEN EXISTS (SELECT 1
                     FROM "values" AS v
                     WHERE v.op = o.id
                       AND (v.id <= 0 OR NOT iif(v.type IS NULL,
                                                 EXISTS (SELECT 1 FROM written WHERE op = o.id),
                                                 EXISTS (SELECT 1 FROM types WHERE id = v.type))))
            THEN 'has a result whose type is not an id in types; use ir_type()'
        WHEN EXISTS (SELECT 1
                     FROM "values" AS v
                     WHERE v.op = o.id
                       AND (SELECT count(*) FROM "values"
                            WHERE op = v.op AND idx BETWEEN v.idx - 1 AND v.idx)
                           <> 1 + (v.idx <> 0))
            THEN 'has results that are not numbered 0, 1, 2, ...'
        WHEN EXISTS (SELECT 1
                     FROM regions AS r
                     WHERE r.op = o.id
                       AND (SELECT count(*) FROM regions
                            WHERE op = r.op AND idx BETWEEN r.idx - 1 AND r.idx)
                           <> 1 + (r.idx <> 0))
            THEN 'has regions that are not numbered 0, 1, 2, ...'
        WHEN (o._attrs <> 0 AND attributes.id IS NULL)
          OR (o._location IS NOT NULL AND NOT EXISTS (
                  SELECT 1 FROM _attributes
                  WHERE id = o._location AND kind IN ('string', 'location')))
            THEN 'has attributes or a location that do not exist'
        WHEN (symbol.name, symbol.visibility) IS NOT (attributes.symbol_name, attributes.visibility)
          OR (symbol.op IS NOT NULL AND symbol.scope IS NOT o.parent)
            THEN 'has a row in symbols that does not agree with its sym_name and parent'
    END AS fault
    FROM _suspect_op_rows AS s
    LEFT JOIN ops AS o ON o.id = s.op
    LEFT JOIN _attribute_sets AS attributes ON attributes.id = o._attrs
    LEFT JOIN symbols AS symbol ON symbol.op = o.id
    LIMIT -1 -- keeps SQLite from working out each fault twice
)
WHERE fault IS NOT NULL;
