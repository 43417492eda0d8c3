-- @op transform.loop.get_parent_for
-- @summary The `scf.for` or `affine.for` around each op, each once. An older `get_parent_op`.
-- @operand target op
-- @result parent op
-- @attribute num_loops integer = 1
-- @attribute affine flag

-- @verify
SELECT 'attribute ''num_loops'' failed to satisfy constraint: 64-bit signless integer attribute '
       || 'whose value is positive' AS message
WHERE :num_loops < 1;

-- @let
SELECT iif(:affine, 'affine.for', 'scf.for') AS op_name;

-- @call find_ancestors(nth_parent = :num_loops, isolated_from_above = 0)

-- @if
SELECT t.id AS orphan
FROM {parent} AS p
CROSS JOIN {target} AS t ON t.pos = p.pos
WHERE p.id IS NULL
LIMIT 1;

DELETE FROM {parent};

-- @fail silenceable
SELECT 'could not find an ''' || :op_name || ''' parent' AS message,
       'target op' AS note, :orphan AS op;

-- @end

DELETE FROM {parent}
WHERE pos NOT IN (SELECT min(pos) FROM {parent} GROUP BY id);
