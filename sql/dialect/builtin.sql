INSERT INTO _op_groups (dialect, traits, effects, speculation, names) VALUES
    ('builtin', 'isolated symbol_table graph no_terminator', 'any', 'never', 'module'),
    ('builtin', '', 'none', 'always', 'unrealized_conversion_cast');
