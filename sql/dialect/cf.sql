INSERT INTO _op_groups (dialect, traits, effects, speculation, names) VALUES
    ('cf', 'terminator', 'none', 'always', 'br'),
    ('cf', '', 'write', 'never', 'assert');

INSERT INTO _op_groups (dialect, traits, effects, speculation, names, segments) VALUES
    ('cf', 'terminator', 'none', 'always',
     'cond_br', 'condition trueDestOperands falseDestOperands'),
    ('cf', 'terminator', 'none', 'always', 'switch', 'flag defaultOperands caseOperands');
