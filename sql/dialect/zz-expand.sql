-- Runs last, and spreads what the other files list into the rows that are looked up.
INSERT INTO _op_info (name, traits, effects, speculation)
SELECT g.dialect || '.' || word.value, g.traits, g.effects, g.speculation
FROM _op_groups AS g
CROSS JOIN json_each('["' || replace(replace(g.names, char(10), ''), ' ', '","') || '"]') AS word
WHERE word.value != '';

INSERT INTO _operand_segments (name, segment, idx)
SELECT g.dialect || '.' || word.value, segment.value, segment.key
FROM _op_groups AS g
CROSS JOIN json_each('["' || replace(g.segments, ' ', '","') || '"]') AS segment
CROSS JOIN json_each('["' || replace(replace(g.names, char(10), ''), ' ', '","') || '"]') AS word
WHERE word.value != '';

INSERT INTO _bound_info (name, role, segment, attribute, unsigned_attribute)
SELECT name, 'lower', lower_segment, lower_attribute, unsigned_attribute FROM _loop_info
UNION ALL
SELECT name, 'upper', upper_segment, upper_attribute, unsigned_attribute FROM _loop_info
UNION ALL
SELECT name, 'step', step_segment, step_attribute, unsigned_attribute FROM _loop_info;
