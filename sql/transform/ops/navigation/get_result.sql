-- @op transform.get_result
-- @summary The listed results of each op, all but those, or all.
-- @operand target op
-- @result result value
-- @attribute raw_position_list list
-- @attribute is_inverted flag
-- @attribute is_all flag

-- @call check_positions(of_results = 1)

-- @if
SELECT 1
WHERE :is_all OR :is_inverted;

INSERT INTO {result} (id)
SELECT v.id
FROM {target} AS t
CROSS JOIN "values" AS v ON v.op = t.id
WHERE NOT EXISTS (
    SELECT 1
    FROM json_each(:raw_position_list) AS p
    WHERE v.idx = p.value + iif(p.value < 0, (SELECT max(idx) + 1 FROM "values" WHERE op = t.id), 0)
)
ORDER BY t.pos, v.idx;

-- @else

-- One position, as is usual, spares reading the list again for each op.
-- @if
SELECT :raw_position_list ->> 0 AS position
WHERE json_array_length(:raw_position_list) = 1 AND :raw_position_list ->> 0 >= 0;

INSERT INTO {result} (pos, id)
SELECT t.pos, v.id
FROM {target} AS t
CROSS JOIN "values" AS v ON v.op = t.id AND v.idx = :position;

-- @else

INSERT INTO {result} (id)
SELECT v.id
FROM {target} AS t
CROSS JOIN json_each(:raw_position_list) AS p
CROSS JOIN "values" AS v
    ON v.op = t.id
   AND v.idx = p.value + iif(p.value < 0, (SELECT max(idx) + 1 FROM "values" WHERE op = t.id), 0)
ORDER BY t.pos;

-- @end
-- @end
