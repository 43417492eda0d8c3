-- name: texts_with_distinct
-- Of the present IR, and of every earlier state.
SELECT text FROM _attributes WHERE kind <> 'elements' AND instr(text, 'distinct[')
UNION ALL
SELECT text FROM types WHERE instr(text, 'distinct[');
