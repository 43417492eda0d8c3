-- Gives :func_name if no symbol in :scope has that name, and else the first free one of NAME_0,
-- NAME_1 and so on. After 32 taken names in a row it doubles the suffix, and then bisects, so a
-- long run costs little.
-- @input func_name, scope
-- @input named_scope, suffix -- from the last call, or NULL: in that scope it goes on from there
-- @output name, named_scope, suffix

-- @if
SELECT 1 FROM symbols WHERE name = :func_name AND scope = :scope;
    -- @let
    WITH RECURSIVE search (taken, free, probe, tries) AS (
        SELECT taken, NULL, taken + 1, 1
        FROM (SELECT iif(:scope IS :named_scope, :suffix, -1) AS taken)
        UNION ALL
        SELECT iif(s.op IS NULL, taken, probe),
               iif(s.op IS NULL, probe, free),
               CASE WHEN s.op IS NULL THEN (taken + probe) / 2
                    WHEN free IS NOT NULL THEN (probe + free) / 2
                    WHEN tries < 32 OR probe > 1 << 61 THEN probe + 1
                    ELSE probe * 2 END,
               tries + 1
        FROM search
        LEFT JOIN symbols AS s ON s.name = :func_name || '_' || probe AND s.scope = :scope
        WHERE free IS NOT taken + 1
    )
    SELECT :func_name || '_' || free AS name, free AS suffix, :scope AS named_scope
    FROM search
    WHERE free = taken + 1;
-- @else
    -- @let
    SELECT :func_name AS name;
-- @end
