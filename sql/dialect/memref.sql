INSERT INTO _op_groups (dialect, traits, effects, speculation, names) VALUES
    ('memref', '', 'none', 'always',
     'assume_alignment cast collapse_shape distinct_objects expand_shape
      extract_aligned_pointer_as_index extract_strided_metadata get_global memory_space_cast rank
      transpose view'),
    ('memref', '', 'none', 'dimension_in_rank', 'dim'),
    ('memref', '', 'read', 'always', 'reshape'),
    ('memref', '', 'read', 'never', 'load'),
    ('memref', '', 'free', 'never', 'dealloc realloc'),
    ('memref', '', 'write', 'never', 'atomic_rmw copy generic_atomic_rmw prefetch store'),
    ('memref', '', 'any', 'never', 'dma_start dma_wait global'),
    ('memref', 'recursive yielded_to', 'none', 'never', 'alloca_scope'),
    ('memref', 'terminator yield', 'none', 'always', 'alloca_scope.return'),
    ('memref', 'terminator', 'none', 'always', 'atomic_yield');

INSERT INTO _op_groups (dialect, traits, effects, speculation, names, segments) VALUES
    ('memref', '', 'none', 'always', 'reinterpret_cast subview', 'source offsets sizes strides'),
    ('memref', '', 'allocate', 'never', 'alloc alloca', 'dynamicSizes symbolOperands');
