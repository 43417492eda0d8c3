INSERT INTO _op_info (name, traits) VALUES
    ('builtin.module', 'isolated symbol_table graph no_terminator');
