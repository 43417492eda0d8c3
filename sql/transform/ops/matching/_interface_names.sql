-- Sets :names to the ops, of those in :ops if it is given, that have :interface. It is NULL if
-- there is no :interface.
-- @input interface, ops
-- @output names

-- @let
WITH RECURSIVE
-- One look-up for each name that the IR has in the linalg dialect.
linalg (name) AS (
    SELECT min(name) FROM ops WHERE name > 'linalg.' AND name < 'linalg/'
    UNION ALL
    SELECT (SELECT min(name) FROM ops WHERE name > linalg.name AND name < 'linalg/')
    FROM linalg
    WHERE linalg.name IS NOT NULL
),
tileable (name) AS (
    SELECT name FROM linalg WHERE name NOT IN ('linalg.yield', 'linalg.index')
    UNION ALL
    SELECT 'tensor.pad'
),
implementers (name) AS (
    SELECT name
    FROM tileable
    WHERE :interface = 1
       OR :interface = 0
          AND name NOT IN ('tensor.pad', 'linalg.pack', 'linalg.unpack', 'linalg.softmax')
          AND name NOT GLOB 'linalg.winograd_*'
    UNION ALL
    SELECT name FROM _loop_info WHERE :interface = 2
)
SELECT iif(:interface IS NULL, NULL, json_group_array(name)) AS names
FROM implementers
WHERE :ops IS NULL OR name IN (SELECT value FROM json_each(:ops));
