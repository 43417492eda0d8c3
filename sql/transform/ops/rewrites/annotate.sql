-- @op transform.annotate
-- @summary Sets an attribute on each op: to a unit, to the one param, or to each op's own param.
-- @operand target op
-- @operand param param optional
-- @attribute name string
-- @edits

-- @if
SELECT params, (SELECT count(*) FROM {target}) AS targets
FROM (SELECT count(*) AS params FROM {param})
WHERE :param_count AND params != 1;

-- @fail silenceable
SELECT 'parameter and target have different payload lengths (' || :params || ' vs ' || :targets
       || ')' AS message
WHERE :params != :targets;

WITH numbered_params (rank, text) AS MATERIALIZED (
    SELECT row_number() OVER (ORDER BY pos), text FROM {param}
)
SELECT ir_set_attr(t.id, :name, p.text)
FROM (SELECT row_number() OVER (ORDER BY pos) AS rank, id FROM {target}) AS t
CROSS JOIN numbered_params AS p ON p.rank = t.rank;

-- @else
SELECT ir_set_attr(id, :name, coalesce((SELECT text FROM {param}), 'unit'))
FROM {target};
-- @end
