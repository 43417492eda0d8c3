INSERT INTO _op_groups (dialect, traits, effects, speculation, names) VALUES
    ('scf', 'recursive yielded_to', 'none', 'always', 'if'),
    ('scf', 'recursive yielded_to', 'none', 'never', 'execute_region index_switch'),
    ('scf', 'terminator yield', 'none', 'always', 'yield'),
    ('scf', 'terminator', 'none', 'always', 'condition reduce.return'),
    ('scf', 'terminator recursive', 'none', 'never', 'reduce'),
    ('scf', 'terminator graph no_terminator', 'none', 'always', 'forall.in_parallel');

INSERT INTO _op_groups (dialect, traits, effects, speculation, names, segments) VALUES
    ('scf', 'recursive yielded_to', 'none', 'unit_step',
     'for', 'lowerBound upperBound step initArgs'),
    ('scf', 'recursive', 'none', 'never',
     'forall', 'dynamicLowerBound dynamicUpperBound dynamicStep outputs'),
    ('scf', 'recursive', 'none', 'never', 'parallel', 'lowerBound upperBound step initVals'),
    ('scf', 'recursive', 'none', 'never', 'while', 'inits');

-- MLIR gives scf.parallel no inits: its initVals start reductions, and have no block arguments.
INSERT INTO _loop_info (name, lower_segment, upper_segment, step_segment, init_segment,
                        lower_attribute, upper_attribute, step_attribute, unsigned_attribute,
                        yield_region, has_results) VALUES
    ('scf.for', 'lowerBound', 'upperBound', 'step', 'initArgs',
     NULL, NULL, NULL, 'unsignedCmp', 0, 1),
    ('scf.forall', 'dynamicLowerBound', 'dynamicUpperBound', 'dynamicStep', 'outputs',
     'staticLowerBound', 'staticUpperBound', 'staticStep', NULL, NULL, 1),
    ('scf.parallel', 'lowerBound', 'upperBound', 'step', NULL, NULL, NULL, NULL, NULL, NULL, 0),
    ('scf.while', NULL, NULL, NULL, 'inits', NULL, NULL, NULL, NULL, 1, 0);
