-- @op transform.num_associations
-- @summary How many things a handle holds.
-- @operand handle any
-- @result num param
-- @matcher

INSERT INTO {num} (id)
SELECT count(*) || ' : i64'
FROM {handle};
