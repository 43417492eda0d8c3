-- reads: _suspect_op_rows
-- An op's parent, block and labels tell one story. The edit functions keep them so.
SELECT id, fault
FROM (
    SELECT o.id, CASE
        WHEN typeof(o.pre) <> 'integer' OR typeof(o.post) <> 'integer' OR o.pre >= o.post
            THEN 'needs integer labels with pre < post'
        WHEN o.id IN (SELECT root FROM units)
            THEN iif(o.parent IS NULL AND o.block IS NULL AND o.name = 'builtin.module', NULL,
                     'is the root of a unit, and must be a builtin.module with nothing around it')
        WHEN parent.id IS NULL OR r.op IS NOT parent.id
            THEN 'is not in a block of its parent; use ir_move() or ir_create()'
        WHEN o.pre <= parent.pre OR o.post >= parent.post
            THEN 'has labels that are not inside its parent''s; use ir_move() or ir_create()'
        WHEN o.pre <= (SELECT post FROM ops WHERE block = o.block AND pre <= o.pre AND id <> o.id
                       ORDER BY pre DESC LIMIT 1)
          OR o.post >= (SELECT pre FROM ops WHERE block = o.block AND pre >= o.pre AND id <> o.id
                        ORDER BY pre LIMIT 1)
          OR (SELECT pre < o.post AND parent IS NOT o.id FROM ops WHERE pre > o.pre
              ORDER BY pre LIMIT 1)
            THEN 'has labels that overlap another op''s; use ir_move() or ir_create()'
        WHEN EXISTS (SELECT 1
                     FROM ops AS next
                     CROSS JOIN blocks AS its_block ON its_block.id = next.block
                     CROSS JOIN regions AS its_region ON its_region.id = its_block.region
                     WHERE next.id = (SELECT id FROM ops WHERE pre > o.post ORDER BY pre LIMIT 1)
                       AND next.parent = o.parent
                       AND (its_region.idx, its_block.idx) < (r.idx, b.idx))
            THEN 'has labels that come before those of an earlier block'
    END AS fault
    FROM _suspect_op_rows AS s
    CROSS JOIN ops AS o ON o.id = s.op
    LEFT JOIN ops AS parent ON parent.id = o.parent
    LEFT JOIN blocks AS b ON b.id = o.block
    LEFT JOIN regions AS r ON r.id = b.region
    LIMIT -1 -- keeps SQLite from working out each fault twice
)
WHERE fault IS NOT NULL;
