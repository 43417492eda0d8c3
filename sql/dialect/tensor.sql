INSERT INTO _op_groups (dialect, traits, effects, speculation, names) VALUES
    ('tensor', '', 'none', 'always',
     'bitcast cast collapse_shape concat empty expand_shape extract from_elements gather insert
      rank reshape scatter splat'),
    ('tensor', '', 'none', 'dimension_in_rank', 'dim'),
    ('tensor', 'recursive', 'none', 'never', 'generate'),
    ('tensor', 'terminator', 'none', 'always', 'yield');

INSERT INTO _op_groups (dialect, traits, effects, speculation, names, segments) VALUES
    ('tensor', '', 'none', 'always', 'extract_slice', 'source offsets sizes strides'),
    ('tensor', '', 'none', 'always', 'insert_slice', 'source dest offsets sizes strides'),
    ('tensor', '', 'none', 'always', 'pad', 'source low high'),
    ('tensor', '', 'any', 'never', 'parallel_insert_slice', 'source dest offsets sizes strides');
