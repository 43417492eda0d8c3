INSERT INTO _op_groups (dialect, traits, effects, speculation, names) VALUES
    ('bufferization', '', 'none', 'always', 'to_buffer'),
    ('bufferization', '', 'read', 'never', 'to_tensor'),
    ('bufferization', '', 'copy', 'never', 'clone'),
    ('bufferization', 'on_memrefs', 'write', 'never', 'materialize_in_destination'),
    ('bufferization', '', 'any', 'never', 'dealloc_tensor');

INSERT INTO _op_groups (dialect, traits, effects, speculation, names, segments) VALUES
    ('bufferization', '', 'any', 'never', 'alloc_tensor', 'dynamicSizes copy sizeHint'),
    ('bufferization', '', 'any', 'never', 'dealloc', 'memrefs conditions retained');
