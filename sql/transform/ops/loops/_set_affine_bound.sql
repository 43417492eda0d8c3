-- Makes :formulas the 'lowerBound' or the 'upperBound', as :bound says, of the affine.for :bounded.
-- @input bounded, bound, formulas

-- @let
WITH operands (part, idx, value) AS (
    SELECT (u.idx >= upper.start) + (u.idx >= inits.start), u.idx, u.value
    FROM _segment_starts AS upper
    CROSS JOIN _segment_starts AS inits ON inits.op = upper.op AND inits.segment = 'inits'
    CROSS JOIN uses AS u ON u.op = upper.op
    WHERE upper.op = :bounded AND upper.segment = 'upperBoundOperands'
)
SELECT json_group_array(value) AS operands,
       format('array<i32: %d, %d, %d>', total(part = 0), total(part = 1), total(part = 2)) AS sizes
FROM (SELECT part, idx, value FROM operands WHERE part != (:bound = 'upperBound')
      UNION ALL
      SELECT :bound = 'upperBound', key, value FROM json_each(_affine_operands(:formulas))
      ORDER BY part, idx);

DELETE FROM uses WHERE op = :bounded;

INSERT INTO uses (op, idx, value) SELECT :bounded, key, value FROM json_each(:operands);

SELECT ir_set_attr(:bounded, :bound || 'Map', _affine_map(:formulas)),
       ir_set_attr(:bounded, 'operandSegmentSizes', :sizes);
