-- @op transform.split_handle
-- @summary A handle for each thing in a handle.
-- @operand handle any
-- @result results any variadic
-- @attribute pass_through_empty_handle flag = true
-- @attribute fail_on_payload_too_small flag = true
-- @attribute overflow_result integer optional

-- @verify
SELECT 'overflow_result is not a valid result index' AS message
WHERE :overflow_result NOT BETWEEN 0 AND :results_count - 1;

-- @verify
SELECT 'expects result types to implement the same transform interface as the operand type'
           AS message
WHERE :results_count AND :results_kind <> :handle_kind;

-- @fail silenceable
SELECT coalesce('%' || :handle_name, 'the handle') || ' expected to contain ' || :results_count
       || ' payloads but it contains ' || count(*) || ' payloads' AS message
FROM {handle}
HAVING count(*) > :results_count AND :overflow_result IS NULL
    OR count(*) < :results_count AND :fail_on_payload_too_small
       AND (count(*) > 0 OR NOT :pass_through_empty_handle);

INSERT INTO {results} (slot, pos, id)
SELECT iif(rank < :results_count, rank, :overflow_result), rank, id
FROM (SELECT row_number() OVER (ORDER BY pos) - 1 AS rank, id FROM {handle});
