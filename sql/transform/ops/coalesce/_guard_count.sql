-- A loop that ends below its start has a negative count, and two of those make a positive product.
-- This raises :value, a count, to 0 if it is not the first of its band that may be negative.
-- @input value, anchor
-- @input has_doubt -- whether an earlier count of the band may be negative
-- @output value, has_doubt

-- @let
SELECT NOT _is_nonnegative('s' || :value) AS is_doubtful;

-- @let
SELECT iif(:is_doubtful AND :has_doubt, ir_result(ir_create(
           'before', :anchor, 'affine.max affine_map<()[s0] -> (s0, 0)>()[%1]', :value
       ), 0), :value) AS value,
       :has_doubt OR :is_doubtful AS has_doubt;
