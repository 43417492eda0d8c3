-- Sets :count to a value of :band_type, made before :anchor: how often the scf.for that was read
-- runs. Unless the band :widens, one of its counts may be negative, as that keeps the product so.

-- @call order_bounds

-- @let
SELECT :is_ordered OR NOT (:widens OR :has_doubt) AS is_ordered,
       :has_doubt OR NOT :is_ordered AS has_doubt;

-- @call clamp_upper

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
