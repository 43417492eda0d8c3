INSERT INTO _op_groups (dialect, traits, effects, speculation, names) VALUES
    ('arith', 'constant', 'none', 'always', 'constant'),
    ('arith', 'commutative', 'none', 'always',
     'addf addi addui_extended andi maximumf maxnumf maxsi maxui minimumf minnumf minsi minui
      mulf muli mulsi_extended mului_extended ori xori'),
    ('arith', '', 'none', 'always',
     'bitcast cmpf cmpi divf extf extsi extui floordivsi fptosi fptoui index_cast index_castui
      negf remf remsi remui scaling_extf scaling_truncf select shli shrsi shrui sitofp subf subi
      truncf trunci uitofp'),
    ('arith', '', 'none', 'signed_divisor', 'ceildivsi divsi'),
    ('arith', '', 'none', 'unsigned_divisor', 'ceildivui divui');
