-- The files of this folder run in the order of their names. This one empties what the others fill.
DELETE FROM _op_groups;
DELETE FROM _op_info;
DELETE FROM _operand_segments;
DELETE FROM _loop_info;
DELETE FROM _bound_info;
