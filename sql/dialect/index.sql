INSERT INTO _op_groups (dialect, traits, effects, speculation, names) VALUES
    ('index', 'constant', 'none', 'always', 'bool.constant constant'),
    ('index', 'commutative', 'none', 'always', 'add and maxs maxu mins minu mul or xor'),
    ('index', '', 'none', 'always', 'casts castu cmp shl shrs shru sizeof sub'),
    ('index', '', 'none', 'never', 'ceildivs ceildivu divs divu floordivs rems remu');
