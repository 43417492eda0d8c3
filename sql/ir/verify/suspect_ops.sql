-- name: suspects
SELECT o.*
FROM _suspect_ops AS s
CROSS JOIN _op_outlines AS o ON o.id = s.op;

-- name: one_op(id)
SELECT id, name, attrs, parent, operand_types, result_types
FROM _op_outlines
WHERE id = :id;

-- name: blocks(op)
SELECT (SELECT types FROM _argument_types WHERE block = b.id),
       (SELECT id FROM ops WHERE block = b.id ORDER BY pre DESC LIMIT 1),
       r.idx
FROM regions AS r
CROSS JOIN blocks AS b ON b.region = r.id
WHERE r.op = :op
ORDER BY r.idx, b.idx;

-- name: successors(op)
SELECT (SELECT types FROM _argument_types WHERE block = s.block), NULL
FROM successors AS s
WHERE s.op = :op
ORDER BY s.idx;

-- name: symbol(op, attribute)
SELECT symbol.name, symbol._attrs
FROM symbol_uses AS reference
LEFT JOIN ops AS symbol ON symbol.id = reference.symbol
WHERE reference.op = :op AND reference.attr = :attribute;

-- name: is_type(id)
SELECT EXISTS (SELECT 1 FROM types WHERE id = :id);

-- name: is_attribute_set(id)
SELECT EXISTS (SELECT 1 FROM _attribute_sets WHERE id = :id);
