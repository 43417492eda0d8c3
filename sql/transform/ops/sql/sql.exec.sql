-- @op transform.sql.exec
-- @summary Runs SQL statements that may change the IR, with the operands as `arg0`, `arg1` and so on.
-- @operand arguments any variadic
-- @attribute sql string
-- @attribute tables list optional
-- @edits

-- @run sql_exec
