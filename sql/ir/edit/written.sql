-- What a step has done to ops that are held as written, and to types that are not known. Ops that
-- the step made are copies, or were parsed, and so are left out.

-- name: has_written_ops
SELECT EXISTS (SELECT 1 FROM _attribute_entries WHERE name = '' AND is_property = 0);

-- name: settle_type(value, type)
UPDATE "values"
SET type = :type
WHERE id = :value AND type IS NULL;

-- name: settle_replacements(step)
-- A value that takes the place of another, as an operand of an op that spells its type, has that
-- type.
UPDATE "values"
SET type = replaced.type
FROM (SELECT u.value,
             coalesce((SELECT type FROM "values" WHERE id = old.value),
                      (SELECT type FROM _old_values WHERE step = :step AND id = old.value)) AS type
      FROM _old_uses AS old
      CROSS JOIN uses AS u ON u.op = old.op AND u.idx = old.idx AND u.value <> old.value
      CROSS JOIN "values" AS v ON v.id = u.value AND v.type IS NULL
      WHERE old.step = :step AND NOT EXISTS (SELECT 1 FROM written WHERE op = u.op)
      LIMIT -1) AS replaced
WHERE "values".id = replaced.value AND replaced.type IS NOT NULL;

-- name: first_mistyped(step)
WITH
retyped (id, op, block, before, after) AS MATERIALIZED (
    SELECT v.id, v.op, v.block, old.type, v.type
    FROM _old_values AS old
    CROSS JOIN "values" AS v ON v.id = old.id
    WHERE old.step = :step AND old.type IS NOT NULL AND v.type IS NOT old.type
),
relinked (op, idx, before, after) AS MATERIALIZED (
    SELECT u.op, u.idx,
           coalesce((SELECT type FROM _old_values WHERE step = :step AND id = old.value),
                    (SELECT type FROM "values" WHERE id = old.value)),
           v.type
    FROM _old_uses AS old
    CROSS JOIN uses AS u ON u.op = old.op AND u.idx = old.idx
    CROSS JOIN "values" AS v ON v.id = u.value
    WHERE old.step = :step AND old.op <= (SELECT max(_last_op) FROM steps)
),
changed (op, what, before, after) AS (
    SELECT op, 'a result', before, after FROM retyped
    UNION ALL
    SELECT u.op, 'operand #' || u.idx, before, after
    FROM retyped
    CROSS JOIN uses AS u ON u.value = retyped.id
    UNION ALL
    SELECT r.op, 'an argument', before, after
    FROM retyped
    CROSS JOIN blocks AS b ON b.id = retyped.block AND b.idx = 0
    CROSS JOIN regions AS r ON r.id = b.region
    UNION ALL
    SELECT op, 'operand #' || idx, before, after FROM relinked WHERE before <> after
)
SELECT op, 'is held as written, so ' || what || ' cannot change from '''
           || (SELECT text FROM types WHERE id = before) || ''' to '''
           || coalesce((SELECT text FROM types WHERE id = after), 'NULL') || ''''
FROM changed
WHERE EXISTS (SELECT 1 FROM written WHERE op = changed.op)
UNION ALL
SELECT op, 'needs the type of operand #' || idx || ', which is not known; set it with ir_type()'
FROM relinked
WHERE after IS NULL AND NOT EXISTS (SELECT 1 FROM written WHERE op = relinked.op)
LIMIT 1;

-- name: reshaped(step)
-- The held ops that may have gained or lost a part.
WITH
touched_blocks (id) AS (
    SELECT block FROM _old_values WHERE step = :step AND block IS NOT NULL
    UNION
    SELECT v.block
    FROM _old_values AS old
    CROSS JOIN "values" AS v ON v.id = old.id
    WHERE old.step = :step
    UNION
    SELECT id FROM _old_blocks WHERE step = :step
),
touched (op) AS (
    SELECT op FROM _old_uses AS old
    WHERE step = :step
      AND (NOT existed OR NOT EXISTS (SELECT 1 FROM uses WHERE op = old.op AND idx = old.idx))
    UNION
    SELECT op FROM _old_successors WHERE step = :step
    UNION
    SELECT op FROM _old_values WHERE step = :step
    UNION
    SELECT v.op FROM _old_values AS old CROSS JOIN "values" AS v ON v.id = old.id
    WHERE old.step = :step
    UNION
    SELECT op FROM _old_regions WHERE step = :step
    UNION
    SELECT r.op FROM _old_regions AS old CROSS JOIN regions AS r ON r.id = old.id
    WHERE old.step = :step
    UNION
    SELECT r.op FROM _old_blocks AS old CROSS JOIN regions AS r ON r.id = old.region
    WHERE old.step = :step
    UNION
    SELECT r.op
    FROM touched_blocks AS t
    CROSS JOIN blocks AS b ON b.id = t.id
    CROSS JOIN regions AS r ON r.id = b.region
)
SELECT op
FROM touched
WHERE op <= (SELECT max(_last_op) FROM steps)
  AND EXISTS (SELECT 1 FROM written WHERE op = touched.op);
