INSERT INTO _op_groups (dialect, traits, effects, speculation, names) VALUES
    ('affine', '', 'none', 'always', 'apply delinearize_index max min'),
    ('affine', 'recursive yielded_to', 'none', 'always', 'if parallel'),
    ('affine', 'terminator yield', 'none', 'always', 'yield'),
    ('affine', '', 'read', 'never', 'load vector_load'),
    ('affine', '', 'write', 'never', 'dma_start store vector_store'),
    ('affine', '', 'any', 'never', 'dma_wait prefetch');

INSERT INTO _op_groups (dialect, traits, effects, speculation, names, segments) VALUES
    ('affine', '', 'none', 'always', 'linearize_index', 'multiIndex dynamicBasis'),
    ('affine', 'recursive yielded_to', 'none', 'unit_step',
     'for', 'lowerBoundOperands upperBoundOperands inits');

INSERT INTO _loop_info (name, init_segment, lower_attribute, upper_attribute, step_attribute,
                        yield_region, has_results) VALUES
    ('affine.for', 'inits', 'lowerBoundMap', 'upperBoundMap', 'step', 0, 1),
    ('affine.parallel', NULL, 'lowerBoundsMap', 'upperBoundsMap', 'steps', NULL, 0);
