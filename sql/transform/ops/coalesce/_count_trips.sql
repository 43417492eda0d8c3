-- Adds ops before :anchor that count how often an scf.for runs. Unless the band :widens to index,
-- one of its counts may be left negative, as the product is then negative too.
-- @input anchor, band_type, widens
-- @input has_doubt -- whether an earlier count of the band may be negative
-- @input lower, upper, step, lower_constant, step_constant -- from read_loop
-- @input type, is_unsigned, trip_count, span -- from read_loop
-- @output count -- a value of :band_type
-- @output has_doubt

-- @call order_bounds()

-- @let
SELECT :is_ordered OR NOT (:widens OR :has_doubt) AS is_ordered,
       :has_doubt OR NOT :is_ordered AS has_doubt;

-- @call clamp_upper()

-- @let
SELECT iif(:lower_constant = 0, :last, ir_result(ir_create(
    'before', :anchor, 'arith.subi %1, %2 : !1', :last, :lower), 0)) AS count;

-- @let
SELECT iif(:step_constant = 1, :count, ir_result(ir_create(
    'before', :anchor, iif(:widens, 'arith.ceildivui', 'arith.ceildivsi') || ' %1, %2 : !1',
    :count, :step), 0)) AS count;

-- @let
SELECT iif(:type = :band_type, :count, ir_result(ir_create(
    'before', :anchor, 'arith.index_castui %1 : !1 to index', :count), 0)) AS count;
