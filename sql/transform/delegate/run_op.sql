-- name: reaches_outside_unit(unit, is_value)
-- Whether {handle} holds anything of another unit.
SELECT 1
FROM ops AS root
CROSS JOIN {handle} AS h
LEFT JOIN "values" AS v ON :is_value AND v.id = h.id
LEFT JOIN blocks AS b ON b.id = v.block
LEFT JOIN regions AS r ON r.id = b.region
CROSS JOIN ops AS o ON o.id = coalesce(v.op, r.op, h.id)
WHERE root.id = :unit
  AND (SELECT count(*) FROM units) > 1
  AND o.pre NOT BETWEEN root.pre AND root.post
LIMIT 1;
