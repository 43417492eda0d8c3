-- @op transform.cast
-- @summary The same ops, as another type of handle.
-- @operand input op
-- @result output op

INSERT INTO {output} (pos, id)
SELECT pos, id
FROM {input};
