-- @op transform.loop.coalesce
-- @summary Merges the loops that are perfectly nested in each scf.for or affine.for.
-- @operand target op consumed
-- @result transformed op
-- @edits

-- @setup
CREATE TEMP TABLE IF NOT EXISTS loop_nest (
    depth INTEGER PRIMARY KEY, -- 0 for the target
    loop INTEGER NOT NULL,
    body INTEGER NOT NULL,
    earliest INTEGER,          -- the least depth at which a band that holds this loop may begin
    count,                     -- its trip count, in the form that suits the kind of band
    position INTEGER           -- the value that takes the place of its induction variable
);

-- @call check_nesting()

-- @for each
SELECT o.id AS nest, o.name AS kind
FROM {target} AS t
CROSS JOIN ops AS o ON o.id = t.id
ORDER BY t.pos;

    DELETE FROM loop_nest;

    INSERT INTO loop_nest (depth, loop, body)
    WITH RECURSIVE nest (depth, loop) AS (
        SELECT 0, :nest WHERE :kind IN ('scf.for', 'affine.for')
        UNION ALL
        SELECT nest.depth + 1, child.id
        FROM nest
        CROSS JOIN ops AS o ON o.id = nest.loop
        CROSS JOIN ops AS child
            ON child.parent = o.id AND +child.name = :kind AND +child.pre > o.pre
        WHERE (SELECT count(*) FROM ops WHERE parent = o.id) = 2
    )
    SELECT nest.depth, nest.loop, b.id
    FROM nest
    CROSS JOIN regions AS r ON r.op = nest.loop
    CROSS JOIN blocks AS b ON b.region = r.id;

    -- A band's bounds come from outside it. Its loops hand their iter_args straight down and their
    -- results straight up, and only the innermost reads them.
    UPDATE loop_nest AS inner_loop
    SET earliest = max((
        SELECT ifnull(max(owner.depth + 1), 0)
        FROM uses AS u
        CROSS JOIN "values" AS v ON v.id = u.value
        CROSS JOIN loop_nest AS owner ON owner.body = v.block
        WHERE u.op = inner_loop.loop AND (u.idx < 3 OR :kind = 'affine.for')
    ), (
        SELECT iif(count(*) = (SELECT count(*) FROM "values" WHERE op = inner_loop.loop)
                   AND count(*) = total(
                       a.iter_arg = (SELECT init FROM loop_iter_args
                                     WHERE loop = inner_loop.loop AND idx = a.idx)
                       AND a.yielded = (SELECT id FROM "values"
                                        WHERE op = inner_loop.loop AND idx = a.idx)
                       AND (SELECT count(*) FROM uses WHERE value = a.iter_arg) = 1
                   ), 0, inner_loop.depth)
        FROM loop_iter_args AS a
        WHERE a.loop = (SELECT loop FROM loop_nest WHERE depth = inner_loop.depth - 1)
    ));

    -- @let
    SELECT count(*) AS top, 0 AS has_merged FROM loop_nest;

    -- The deepest band first, and each as long as it can be.
    -- @while
    SELECT first.depth AS top, last.depth AS bottom, first.loop AS anchor, last.body AS innermost
    FROM loop_nest AS last
    CROSS JOIN loop_nest AS first ON first.depth < last.depth AND first.depth >= last.earliest
    WHERE last.depth < :top
      AND NOT EXISTS (SELECT 1 FROM loop_nest
                      WHERE depth BETWEEN first.depth AND last.depth AND earliest > first.depth)
    ORDER BY last.depth DESC, first.depth
    LIMIT 1;

        -- @let
        WITH band AS MATERIALIZED (
            SELECT l.trip_count, l.step_constant, v.type,
                   _simplify('s' || l.upper || ' - s' || l.lower) AS span,
                   EXISTS (SELECT 1 FROM attrs
                           WHERE op = l.op AND name = 'unsignedCmp') AS is_unsigned,
                   (SELECT max(_is_affine_dimension(value)) FROM uses
                    WHERE op = l.op AND (idx < 3 OR :kind = 'affine.for')) IS 1 AS has_dimension,
                   iif(:kind = 'affine.for', _formulas(l.op, 'lowerBoundMap'), NULL) AS affine_lower
            FROM loop_nest AS n
            CROSS JOIN loops AS l ON l.op = n.loop
            CROSS JOIN vals AS v ON v.id = l.induction
            WHERE n.depth BETWEEN :top AND :bottom
        )
        SELECT CASE
            WHEN :kind = 'affine.for'
            THEN iif(min(affine_lower = '0' AND step_constant = 1 AND NOT has_dimension),
                     'affine', NULL)
            WHEN min(type = 'index' AND NOT is_unsigned AND NOT has_dimension
                     AND iif(typeof(span) = 'integer', span > 0, trip_count IS NULL)) THEN 'index'
            ELSE 'integer'
        END AS method, (SELECT max(id) FROM ops) AS newest
        FROM band;

        -- @if
        SELECT 1 WHERE :method = 'affine';
            -- @call coalesce_affine()
        -- @end
        -- @if
        SELECT 1 WHERE :method = 'index';
            -- @call coalesce_index()
        -- @end
        -- @if
        SELECT 1 WHERE :method = 'integer';
            -- @call coalesce_integer()
        -- @end
    -- @end

    -- @skip
    SELECT 'failed to coalesce' AS message WHERE NOT :has_merged;

    INSERT INTO {transformed} (id) VALUES (:nest);
-- @end
