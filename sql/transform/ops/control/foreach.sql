-- @op transform.foreach
-- @summary Runs its body for each thing in a handle, or in several handles side by side.
-- @operand targets any variadic
-- @result results any variadic
-- @attribute with_zip_shortest flag

-- @run foreach
