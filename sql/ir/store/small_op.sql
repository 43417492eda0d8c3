-- name: small_op(id)
-- The op, unless it has regions or successors; then its results, and then its operands.
SELECT _scan(0, name, _attrs)
FROM ops
WHERE id = :id
  AND NOT EXISTS (SELECT 1 FROM regions WHERE op = :id)
  AND NOT EXISTS (SELECT 1 FROM successors WHERE op = :id)
UNION ALL
SELECT _scan(1, id, type, _name)
FROM "values" INDEXED BY _values_by_op
WHERE op = :id
UNION ALL
SELECT _scan(2, v.id, v.type, v._name)
FROM uses AS u INDEXED BY sqlite_autoindex_uses_1
LEFT JOIN "values" AS v ON v.id = u.value
WHERE u.op = :id;
