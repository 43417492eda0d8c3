-- @op transform.get_operand
-- @summary The listed operands of each op, all but those, or all.
-- @operand target op
-- @result result value
-- @attribute raw_position_list list
-- @attribute is_inverted flag
-- @attribute is_all flag
-- @matcher

-- @call check_positions(of_results = 0)

-- @if
SELECT 1
WHERE :is_all OR :is_inverted;

INSERT INTO {result} (id)
SELECT u.value
FROM {target} AS t
CROSS JOIN uses AS u ON u.op = t.id
WHERE NOT EXISTS (
    SELECT 1
    FROM json_each(:raw_position_list) AS p
    WHERE u.idx = p.value + iif(p.value < 0, (SELECT max(idx) + 1 FROM uses WHERE op = t.id), 0)
)
ORDER BY t.pos, u.idx;

-- @else

INSERT INTO {result} (id)
SELECT u.value
FROM {target} AS t
CROSS JOIN json_each(:raw_position_list) AS p
CROSS JOIN uses AS u
    ON u.op = t.id
   AND u.idx = p.value + iif(p.value < 0, (SELECT max(idx) + 1 FROM uses WHERE op = t.id), 0)
ORDER BY t.pos;

-- @end
