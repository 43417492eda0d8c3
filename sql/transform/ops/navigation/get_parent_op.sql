-- @op transform.get_parent_op
-- @summary The nearest op around each op, or the nth nearest, that passes the filters.
-- @operand target op
-- @result parent op
-- @attribute op_name string optional
-- @attribute isolated_from_above flag
-- @attribute nth_parent integer = 1
-- @attribute allow_empty_results flag
-- @attribute deduplicate flag
-- @matcher

-- @verify
SELECT 'attribute ''nth_parent'' failed to satisfy constraint: 64-bit signless integer attribute '
       || 'whose value is positive' AS message
WHERE :nth_parent < 1;

-- @if
SELECT 1
WHERE :op_name IS NULL AND NOT :isolated_from_above AND :nth_parent = 1;

INSERT INTO {parent} (pos, id)
SELECT t.pos, o.parent
FROM {target} AS t
CROSS JOIN ops AS o ON o.id = t.id;

-- @else
-- @call find_ancestors()
-- @end

-- @if
SELECT p.pos AS first_missing, t.id AS orphan
FROM {parent} AS p
CROSS JOIN {target} AS t ON t.pos = p.pos
WHERE p.id IS NULL
LIMIT 1;

-- As in MLIR, allow_empty_results keeps the parents that were found before this.
DELETE FROM {parent}
WHERE pos >= :first_missing OR NOT :allow_empty_results;

-- @fail silenceable
SELECT 'could not find a parent op that matches all requirements' AS message,
       'target op' AS note, :orphan AS op
WHERE NOT :allow_empty_results;

-- @end

DELETE FROM {parent}
WHERE :deduplicate AND pos NOT IN (SELECT min(pos) FROM {parent} GROUP BY id);
