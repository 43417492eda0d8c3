-- @op transform.match.param.cmpi
-- @summary Fails silenceably unless each integer compares with its reference as the predicate says.
-- @operand param param
-- @operand reference param
-- @attribute predicate integer
-- @matcher

-- @verify
SELECT 'requires all operands to have the same type' AS message
WHERE :param_type <> :reference_type;

-- @verify
SELECT 'attribute ''predicate'' failed to satisfy constraint: allowed 32-bit signless integer '
       || 'cases: 0, 1, 2, 3, 4, 5' AS message
WHERE :predicate NOT BETWEEN 0 AND 5;

-- @fail silenceable
SELECT 'parameters have different payload lengths (' || params || ' vs ' || refs || ')' AS message
FROM (SELECT (SELECT count(*) FROM {param}) AS params, (SELECT count(*) FROM {reference}) AS refs)
WHERE params <> refs;

-- MLIR compares with signs, by which `true` is -1.
-- @for each
WITH
sides (is_reference, rank, value, text) AS (
    SELECT 0, row_number() OVER (ORDER BY pos) - 1, value, text FROM {param}
    UNION ALL
    SELECT 1, row_number() OVER (ORDER BY pos) - 1, value, text FROM {reference}
),
integers (is_reference, rank, value, type) AS MATERIALIZED (
    SELECT is_reference, rank, iif(text = 'true', -1, value),
           iif(typeof(value) <> 'integer', NULL,
               iif(text IN ('true', 'false'), 'i1', substr(text, instr(text, ':'))))
    FROM sides
)
SELECT a.rank, a.value AS given, b.value AS wanted, a.type = b.type AS is_comparable
FROM integers AS a
JOIN integers AS b ON b.rank = a.rank AND b.is_reference
WHERE NOT a.is_reference
ORDER BY a.rank;

-- @fail definite
SELECT iif(:is_comparable IS NULL, 'non-integer parameter value not expected',
           'mismatching integer attribute types in parameter #' || :rank) AS message
WHERE :is_comparable IS NOT 1;

-- @fail silenceable
WITH predicates (number, phrase, holds) AS (
    VALUES (0, 'equal to', :given = :wanted),
           (1, 'not equal to', :given <> :wanted),
           (2, 'less than', :given < :wanted),
           (3, 'less than or equal to', :given <= :wanted),
           (4, 'greater than', :given > :wanted),
           (5, 'greater than or equal to', :given >= :wanted)
)
SELECT 'expected parameter to be ' || phrase || ' ' || :wanted || ', got ' || :given AS message,
       'value # ' || :rank || ' associated with the parameter defined here' AS note,
       'param' AS handle
FROM predicates
WHERE number = :predicate AND NOT holds;

-- @end
