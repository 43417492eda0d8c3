-- Each row of the first four begins with its op. The indexes give the order of `idx`.

-- name: ops(first, last)
SELECT _scan(id, name, _attrs, block, pre)
FROM ops
WHERE id BETWEEN :first AND :last;

-- name: with_blocks(first, last)
SELECT _scan(op)
FROM (SELECT op FROM regions WHERE op BETWEEN :first AND :last
      UNION ALL
      SELECT op FROM successors WHERE op BETWEEN :first AND :last);

-- name: results(first, last)
SELECT _scan(op, id, type)
FROM "values" INDEXED BY _values_by_op
WHERE op BETWEEN :first AND :last;

-- name: operands(first, last)
SELECT _scan(op, idx, value)
FROM uses
WHERE op BETWEEN :first AND :last;

-- name: other_values(values)
SELECT _scan(v.id, v.type, coalesce(v.block, producer.block), producer.pre)
FROM _rows(:values) AS asked
CROSS JOIN "values" AS v ON v.id = asked.c0
LEFT JOIN ops AS producer ON producer.id = v.op;
