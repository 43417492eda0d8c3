-- Unrolls an affine.for. Unless the factor divides its trip count, it stops early, and a copy of it
-- runs what is left over.
-- @input loop, kind, factor
-- @input induction, body, width, signed_max, step, step_constant -- from read_loop

-- @let
SELECT _formulas(:loop, 'lowerBoundMap') AS lowers, _formulas(:loop, 'upperBoundMap') AS uppers;

-- Each upper bound gives a count, and the least of them holds.
-- @let
WITH counts (count) AS MATERIALIZED (
    SELECT _simplify(format('(-(%s) + %s) ceildiv %d', :lowers, value, :step_constant))
    FROM json_each('["' || replace(:uppers, ',', '","') || '"]')
    WHERE NOT instr(:lowers, ',')
)
SELECT iif(count(*) = 1, min(count), NULL) AS count,
       iif(min(typeof(count) = 'integer'), max(min(count), 0), NULL) AS trip_count,
       ifnull(min(_simplify(format('(%s) mod %d', count, :factor)) = 0), :factor = 1) AS divides
FROM counts;

-- @skip
SELECT 'failed to unroll' AS message
WHERE (:factor > 1 AND :trip_count < :factor)
   OR (NOT :divides AND :count IS NULL)
   OR :step_constant > :signed_max / :factor;

-- @call split_loop()

-- @call repeat_body()

SELECT ir_set_attr(:loop, 'step', (:step_constant * :factor) || ' : index');

-- @if
SELECT 1 WHERE :divides;
    -- @call promote_for(inlined = :tail, trips = 0)
-- @else
    -- @let
    SELECT _simplify(format('%s + ((%s) floordiv %d) * %d',
                            :lowers, :count, :factor, :factor * :step_constant)) AS split,
           _is_nonnegative(format('%s - (%s)', :uppers, :lowers)) AS is_ordered;

    -- If the loop ends below its start, so does the split.
    -- @for each
    SELECT :loop AS bounded, 'upperBound' AS bound, :split AS formulas
    UNION ALL
    SELECT :tail, 'lowerBound', iif(:is_ordered, :split, :lowers || ', ' || :split);
        -- @call set_affine_bound()
    -- @end
-- @end

-- @for each
SELECT :tail AS inlined WHERE :trip_count % :factor = 1
UNION ALL
SELECT :loop WHERE :trip_count / :factor = 1;
    -- @call promote_affine_for()
-- @end
