-- Makes the results of the loop :earlier the inits, or last operands, of the loop :later.
-- @input earlier, later

UPDATE uses
SET value = result.id
FROM "values" AS result
WHERE result.op = :earlier
  AND uses.op = :later
  AND uses.idx = result.idx + (SELECT count(*) FROM uses WHERE op = :later)
                            - (SELECT count(*) FROM "values" WHERE op = :earlier);
