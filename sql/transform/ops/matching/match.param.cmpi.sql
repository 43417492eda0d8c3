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

-- An integer may have any width, so these work on its decimal text. MLIR compares with signs, by
-- which `true` is -1.
-- @for each
WITH
sides (is_reference, rank, text) AS (
    SELECT 0, row_number() OVER (ORDER BY pos) - 1, text FROM {param}
    UNION ALL
    SELECT 1, row_number() OVER (ORDER BY pos) - 1, text FROM {reference}
),
spelt (is_reference, rank, text) AS (
    SELECT is_reference, rank,
           CASE text WHEN 'true' THEN '-1 : i1' WHEN 'false' THEN '0 : i1' ELSE text END
    FROM sides
),
parts (is_reference, rank, number, type) AS (
    SELECT is_reference, rank, substr(text, 1, instr(text, ' : ') - 1),
           substr(text, instr(text, ' : '))
    FROM spelt
),
integers (is_reference, rank, number, type) AS MATERIALIZED (
    SELECT is_reference, rank, number, iif(number <> '' AND number NOT GLOB '*[^0-9-]*', type, NULL)
    FROM parts
)
SELECT a.rank, a.number AS given, b.number AS wanted, a.type = b.type AS is_comparable,
       CASE
           WHEN a.number = b.number THEN 0
           WHEN (a.number GLOB '-*') <> (b.number GLOB '-*') THEN 1
           ELSE iif((length(a.number), a.number) > (length(b.number), b.number), 1, -1)
       END * iif(a.number GLOB '-*', -1, 1) AS difference_sign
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
    VALUES (0, 'equal to', :difference_sign = 0),
           (1, 'not equal to', :difference_sign <> 0),
           (2, 'less than', :difference_sign < 0),
           (3, 'less than or equal to', :difference_sign <= 0),
           (4, 'greater than', :difference_sign > 0),
           (5, 'greater than or equal to', :difference_sign >= 0)
)
SELECT 'expected parameter to be ' || phrase || ' ' || :wanted || ', got ' || :given AS message,
       'value # ' || :rank || ' associated with the parameter defined here' AS note,
       'param' AS handle
FROM predicates
WHERE number = :predicate AND NOT holds;

-- @end
