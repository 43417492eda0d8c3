INSERT INTO _op_groups (dialect, traits, effects, speculation, names) VALUES
    ('ub', 'constant', 'none', 'always', 'poison'),
    ('ub', 'terminator', 'any', 'never', 'unreachable');
