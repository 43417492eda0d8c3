-- What irdb knows about ops, for each dialect that the IR uses or has used.

-- The ops that have a description.
CREATE VIEW op_defs (
    name,    -- the op's full name
    dialect, -- its dialect
    source,  -- 'built-in', or where the dialect's description came from
    summary  -- what the op does; NULL if its description doesn't say
) AS
SELECT info.name, info.dialect, d.source, nullif(info.summary, '')
FROM _op_info AS info
JOIN _dialects AS d ON d.name = info.dialect;

-- The traits and roles of those ops.
CREATE VIEW op_traits (
    name, -- the op's full name
    trait -- as descriptions spell it, such as 'pure', 'terminator' or 'loop'
) AS
SELECT name, trait
FROM _op_traits;

-- Where each field of an op's operands begins.
CREATE VIEW _segment_starts (
    op,      -- the op
    segment, -- the field's name
    start,   -- the idx of its first operand; NULL if the op lacks its operandSegmentSizes
    idx,     -- which field, from 0
    arity    -- as in _operand_segments
) AS
SELECT o.id, s.segment, CASE
    WHEN s.lists_before = 0 THEN s.idx
    WHEN s.equal_lists IS NULL THEN (
        SELECT sum(size.value)
        FROM _attribute_entries AS e
        CROSS JOIN _attribute_parts AS size ON size.attribute = e.attribute AND size.idx < s.idx
        WHERE e.attrs = o._attrs AND e.name = 'operandSegmentSizes')
    ELSE s.idx + s.lists_before * ((SELECT count(*) FROM uses WHERE op = o.id) - s.fields)
                                / s.equal_lists
END, s.idx, s.arity
FROM ops AS o
CROSS JOIN _operand_segments AS s ON s.name = o.name;
