INSERT INTO _op_groups (dialect, traits, effects, speculation, names) VALUES
    ('math', '', 'none', 'always',
     'absf absi acos acosh asin asinh atan atan2 atanh cbrt ceil clampf copysign cos cosh ctlz
      ctpop cttz erf erfc exp exp2 expm1 floor fma fpowi ipowi isfinite isinf isnan isnormal log
      log10 log1p log2 powf round roundeven rsqrt sin sincos sinh sqrt tan tanh trunc');
