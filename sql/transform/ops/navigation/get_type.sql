-- @op transform.get_type
-- @summary The type of each value, or with `elemental` the element type of a shaped one.
-- @operand value value
-- @result type_param param
-- @attribute elemental flag
-- @matcher

-- @fail silenceable
SELECT 'the type of a value is not known, as it comes from an op that is held as written' AS message
FROM {value} AS h
CROSS JOIN "values" AS v ON v.id = h.id
WHERE v.type IS NULL
LIMIT 1;

INSERT INTO {type_param} (pos, id)
SELECT h.pos, iif(:elemental AND t.kind IN ('vector', 'tensor', 'memref'), t.element, t.text)
FROM {value} AS h
CROSS JOIN "values" AS v ON v.id = h.id
CROSS JOIN types AS t ON t.id = v.type;
