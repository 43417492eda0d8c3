-- @op transform.apply_licm
-- @summary Moves the pure ops that don't depend on each loop to just before it.
-- @operand target op
-- @edits

-- @call delegate_unknown_effects()

-- @skip
SELECT 'transform applied to the wrong op kind' AS message,
       'when applied to this op' AS note, o.id AS op
FROM {target} AS t
CROSS JOIN ops AS o ON o.id = t.id
WHERE NOT EXISTS (SELECT 1 FROM _loop_info WHERE name = o.name);

-- @run hoist_loop_invariants
