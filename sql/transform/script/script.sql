-- name: embedded_sequences(unit)
-- The sequences in a unit that have no transform op directly around them.
SELECT o.id
FROM ops AS root
CROSS JOIN ops AS o INDEXED BY _ops_by_name ON o.pre > root.pre AND o.pre < root.post
CROSS JOIN ops AS around ON around.id = o.parent
WHERE root.id = :unit
  AND o.name IN ('transform.named_sequence', 'transform.sequence', 'transform.alternatives',
                 'transform.with_pdl_patterns')
  AND around.name NOT GLOB 'transform.*'
ORDER BY +o.pre;

-- name: parent_of(op)
-- Asking that it begins earlier ends the way up in a damaged file too.
SELECT around.id
FROM ops AS o
CROSS JOIN ops AS around ON around.id = o.parent AND around.pre < o.pre
WHERE o.id = :op;
