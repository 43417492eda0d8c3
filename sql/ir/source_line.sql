-- name: ops_at(file, line, col, root, has_past)
-- Each op with its file. A whole path hides the files that only end in it. This doesn't use
-- `frames`, which would look into the stack of every op.
WITH stacks AS MATERIALIZED (
    SELECT DISTINCT stack, file
    FROM _frames
    WHERE line = :line AND :col IN (0, col)
),
versions AS MATERIALIZED (
    SELECT id, until, _location, _line = :line AND :col IN (0, _col) AS is_first_place
    FROM _op_versions
    WHERE (:has_past OR until = 1 << 62)
      AND (_line = :line OR _location IN (
               SELECT id FROM _attributes WHERE kind = 'location' AND stack IN (SELECT stack FROM stacks)))
),
places (op, file) AS (
    SELECT v.id, a.value
    FROM versions AS v
    CROSS JOIN _attributes AS a ON a.id = v._location
    WHERE v.is_first_place
    UNION
    SELECT v.id, s.file
    FROM versions AS v
    CROSS JOIN _attributes AS a ON a.id = v._location
    JOIN stacks AS s ON s.stack = a.stack
),
found AS MATERIALIZED (
    SELECT op, file
    FROM places
    WHERE (:file = '' OR substr('/' || file, -length(:file) - 1) = '/' || :file)
      AND (:root = 0 OR :root = (SELECT unit FROM op_history WHERE op = places.op))
)
SELECT found.op, found.file
FROM found
LEFT JOIN ops AS o ON o.id = found.op
WHERE file = :file OR NOT EXISTS (SELECT 1 FROM found WHERE file = :file)
ORDER BY found.op IN (SELECT id FROM versions WHERE until = 1 << 62) DESC, o.pre NULLS LAST,
         (SELECT max(step) FROM _old_ops WHERE existed AND id = found.op) DESC, found.op;
