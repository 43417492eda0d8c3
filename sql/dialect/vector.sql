INSERT INTO _op_groups (dialect, traits, effects, speculation, names) VALUES
    ('vector', '', 'none', 'always',
     'bitcast broadcast constant_mask contract create_mask deinterleave extract
      extract_strided_slice fma from_elements insert insert_strided_slice interleave
      multi_reduction outerproduct reduction scalable.extract scalable.insert scan shape_cast
      shuffle step to_elements transpose type_cast vscale'),
    ('vector', '', 'read', 'never', 'expandload gather load maskedload'),
    ('vector', '', 'write', 'never', 'compressstore maskedstore print scatter store'),
    ('vector', 'recursive yielded_to', 'none', 'never', 'mask'),
    ('vector', 'terminator yield', 'none', 'always', 'yield');

INSERT INTO _op_groups (dialect, traits, effects, speculation, names, segments) VALUES
    ('vector', 'on_memrefs', 'read', 'tensors', 'transfer_read', 'base indices padding mask'),
    ('vector', 'on_memrefs', 'write', 'tensors',
     'transfer_write', 'valueToStore base indices mask');
