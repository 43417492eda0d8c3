-- @op transform.structured.match
-- @summary The ops at or below the one target that pass every filter, in post-order.
-- @operand target op
-- @result results op
-- @attribute ops list optional
-- @attribute interface integer optional
-- @attribute op_attrs dictionary optional
-- @attribute filter_result_type type optional
-- @attribute filter_operand_types list optional

-- @fail definite
SELECT 'requires exactly one target handle' AS message
WHERE (SELECT count(*) FROM {target}) <> 1;

-- The interfaces are 0 for LinalgOp, 1 for TilingInterface and 2 for LoopLikeInterface.
-- @if
SELECT :ops AS names
WHERE :ops IS NOT NULL AND :interface IS NULL;
-- @else
-- @call interface_names()
-- @end

-- @if
SELECT 1
WHERE :names IS NOT NULL;

INSERT INTO {results} (id)
SELECT o.id
FROM {target} AS t
CROSS JOIN ops AS root ON root.id = t.id
CROSS JOIN ops AS o INDEXED BY _ops_by_name ON o.pre >= root.pre AND o.pre < root.post
WHERE o.name IN (SELECT value FROM json_each(:names))
ORDER BY o.post;

-- @else

-- Most ops have no attributes, and need not wait for the filter below.
INSERT INTO {results} (id)
SELECT o.id
FROM {target} AS t
CROSS JOIN ops AS root ON root.id = t.id
CROSS JOIN ops AS o ON o.pre >= root.pre AND o.pre < root.post
WHERE o._attrs <> 0 OR coalesce(:op_attrs, '{}') = '{}'
ORDER BY o.post;

-- @end

-- @if
SELECT 1
WHERE coalesce(:op_attrs, :filter_result_type, :filter_operand_types) IS NOT NULL;

DELETE FROM {results} AS r
WHERE EXISTS (
    SELECT 1
    FROM json_each(:op_attrs) AS wanted
    WHERE NOT EXISTS (
        SELECT 1 FROM attrs WHERE op = r.id AND name = wanted.key AND text = wanted.value
    )
);

DELETE FROM {results} AS r
WHERE :filter_result_type IS NOT NULL
  AND NOT (SELECT count(*) = 1 AND min(type) = :filter_result_type FROM vals WHERE op = r.id);

-- @fail definite
SELECT 'If filter_operand_types contains more than a type, then it must contain as much types as '
       || 'the number of operands in the target ops' AS message
FROM {results} AS r
WHERE json_array_length(:filter_operand_types) <> 1
  AND json_array_length(:filter_operand_types) <> (SELECT count(*) FROM uses WHERE op = r.id)
LIMIT 1;

-- One type stands for every operand.
DELETE FROM {results} AS r
WHERE :filter_operand_types IS NOT NULL AND EXISTS (
    SELECT 1
    FROM uses AS u
    CROSS JOIN vals AS v ON v.id = u.value
    WHERE u.op = r.id
      AND v.type IS NOT coalesce(:filter_operand_types ->> u.idx, :filter_operand_types ->> 0)
);

-- @end
