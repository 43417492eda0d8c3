-- @op transform.sql.select
-- @summary The rows of a query, which sees the operands as `arg0`, `arg1` and so on.
-- @operand arguments any variadic
-- @result result any
-- @attribute sql string
-- @attribute tables list optional
-- @matcher

-- @run sql_select
