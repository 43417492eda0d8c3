-- Reports :message at each op or value of {at}.
-- @handle at
-- @input message

-- @remark
SELECT :message AS message, id AS op
FROM {at}
WHERE :at_kind = 'op'
ORDER BY pos;

-- @remark
SELECT :message AS message, v.id AS value,
       'value handle points to '
       || iif(v.op IS NOT NULL, 'an op result #' || v.idx,
              'a block argument #' || v.idx || ' in block #' || b.idx || ' in region #' || r.idx)
           AS note
FROM {at} AS h
CROSS JOIN "values" AS v ON v.id = h.id
LEFT JOIN blocks AS b ON b.id = v.block
LEFT JOIN regions AS r ON r.id = b.region
WHERE :at_kind = 'value'
ORDER BY h.pos;
