-- Fails unless each op of {target} has the positions of :raw_position_list, once each, among its
-- results if :of_results and else among its operands. A negative position counts from the end.
-- @handle target
-- @input raw_position_list, is_all, is_inverted, of_results

-- @verify
SELECT CASE
           WHEN :is_all AND :is_inverted
               THEN 'cannot request both ''all'' and ''inverted'' values in the list'
           WHEN :is_all THEN 'cannot both request ''all'' and specific values in the list'
           WHEN count(*) = 0
               THEN 'must request specific values in the list if ''all'' is not specified'
           ELSE 'expected the listed values to be unique'
       END AS message
FROM json_each(:raw_position_list)
HAVING iif(:is_all, :is_inverted OR count(*), count(*) = 0 OR count(DISTINCT value) < count(*));

-- @let
SELECT max(iif(value < 0, -value - 1, value)) AS furthest,
       min(value) < 0 AND max(value) >= 0 AS may_repeat
FROM json_each(:raw_position_list);

-- The second wording of a missing result is what scripts that give one number expect.
-- @fail silenceable
WITH
suspects (pos, op, size) AS (
    SELECT t.pos, t.id, iif(:of_results, (SELECT count(*) FROM "values" WHERE op = t.id),
                            (SELECT count(*) FROM uses WHERE op = t.id))
    FROM {target} AS t
    WHERE NOT :is_all
      AND (:may_repeat
           OR iif(:of_results, NOT EXISTS (SELECT 1 FROM "values"
                                           WHERE op = t.id AND idx = :furthest),
                  NOT EXISTS (SELECT 1 FROM uses WHERE op = t.id AND idx = :furthest)))
),
positions AS (
    SELECT s.op, s.size, p.key, p.value AS raw, p.value + iif(p.value < 0, s.size, 0) AS idx
    FROM suspects AS s
    CROSS JOIN json_each(:raw_position_list) AS p
)
SELECT CASE WHEN idx >= size THEN 'position overflow ' WHEN idx < 0 THEN 'position underflow '
            ELSE 'repeated position ' END
       || idx || ' (updated from ' || raw || ')' || iif(idx >= size, ' for maximum ' || size, '')
       || iif(:of_results AND idx >= size, ': targeted op does not have enough results', '')
           AS message,
       'while considering positions of this payload operation'
           || iif(:of_results, ', the target op', '')
           AS note,
       op
FROM positions AS p
WHERE idx NOT BETWEEN 0 AND size - 1
   OR EXISTS (SELECT 1 FROM json_each(:raw_position_list) AS earlier
              WHERE earlier.key < p.key AND earlier.value IN (p.idx, p.idx - p.size))
LIMIT 1;
