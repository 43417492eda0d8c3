-- Tells whether an scf.for is sure not to end below its start.
-- @input lower, lower_constant, is_unsigned, trip_count, span -- from read_loop
-- @output is_ordered

-- @let
SELECT CASE
    WHEN NOT :is_unsigned THEN _is_nonnegative(:span)
    WHEN :lower_constant = 0 OR :trip_count > 0 THEN 1
    ELSE _is_nonnegative('s' || :lower) AND _is_nonnegative(:span)
END AS is_ordered;
