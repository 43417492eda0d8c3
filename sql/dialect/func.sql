INSERT INTO _op_groups (dialect, traits, effects, speculation, names) VALUES
    ('func', 'isolated function', 'any', 'never', 'func'),
    ('func', 'call', 'any', 'never', 'call'),
    ('func', '', 'any', 'never', 'call_indirect'),
    ('func', 'constant', 'none', 'always', 'constant'),
    ('func', 'terminator return', 'none', 'always', 'return');
