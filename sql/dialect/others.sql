-- The symbol tables, functions, calls and returns of other dialects: structure alone, no effects.
-- gpu.func is not a `function`, as its body takes more arguments than its type has inputs.
INSERT INTO _op_groups (dialect, traits, names) VALUES
    ('async', 'isolated function', 'func'),
    ('async', 'call', 'call'),
    ('async', 'terminator', 'return yield'),
    ('emitc', 'isolated symbol_table graph no_terminator', 'class file'),
    ('emitc', 'isolated function', 'func'),
    ('emitc', 'terminator return', 'return'),
    ('gpu', 'isolated symbol_table graph no_terminator', 'module'),
    ('gpu', 'isolated', 'func'),
    ('gpu', 'terminator', 'return terminator yield'),
    ('llvm', 'isolated function', 'func'),
    ('llvm', 'call', 'call'),
    ('llvm', 'terminator', 'br cond_br return switch unreachable'),
    ('ml_program', 'isolated function', 'func'),
    ('ml_program', 'terminator return', 'return'),
    ('spirv', 'isolated symbol_table no_terminator', 'module'),
    ('spirv', 'isolated function', 'func'),
    ('spirv', 'call', 'FunctionCall'),
    ('spirv', 'terminator', 'Branch BranchConditional Return ReturnValue'),
    -- The script's own verifier asks for its transform.yield, in MLIR's words.
    ('transform', 'isolated function no_terminator', 'named_sequence'),
    ('transform', '', 'sequence'),
    ('transform', 'terminator', 'yield');
