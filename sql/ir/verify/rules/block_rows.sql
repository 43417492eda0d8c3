-- reads: _suspect_block_rows
-- A block is in a region, and blocks and their arguments are numbered from 0 without gaps.
SELECT op, 'has a fault in block ' || block || ': ' || fault
FROM (
    SELECT r.op, s.block, CASE
        WHEN b.id IS NULL
            THEN CASE WHEN EXISTS (SELECT 1 FROM "values" WHERE block = s.block)
                        OR EXISTS (SELECT 1 FROM ops WHERE block = s.block)
                      THEN 'it does not exist, but has arguments or ops'
                 END
        WHEN r.id IS NULL
            THEN 'its region does not exist'
        WHEN b.id <= 0
          OR (SELECT count(*) FROM blocks
              WHERE region = b.region AND idx BETWEEN b.idx - 1 AND b.idx)
             <> 1 + (b.idx <> 0)
            THEN 'the blocks of its region are not numbered 0, 1, 2, ...'
        WHEN EXISTS (SELECT 1
                     FROM "values" AS v
                     WHERE v.block = b.id
                       AND (v.id <= 0 OR NOT iif(v.type IS NULL,
                                                 EXISTS (SELECT 1 FROM written WHERE op = r.op),
                                                 EXISTS (SELECT 1 FROM types WHERE id = v.type))))
            THEN 'an argument''s type is not an id in types; use ir_type()'
        WHEN EXISTS (SELECT 1
                     FROM "values" AS v
                     WHERE v.block = b.id
                       AND (SELECT count(*) FROM "values"
                            WHERE block = v.block AND idx BETWEEN v.idx - 1 AND v.idx)
                           <> 1 + (v.idx <> 0))
            THEN 'its arguments are not numbered 0, 1, 2, ...'
    END AS fault
    FROM _suspect_block_rows AS s
    LEFT JOIN blocks AS b ON b.id = s.block
    LEFT JOIN regions AS r ON r.id = b.region
)
WHERE fault IS NOT NULL;
