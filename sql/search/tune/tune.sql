-- name: make_stale(start)
UPDATE _variants
SET key = NULL
WHERE start = :start;

-- name: is_wall_time(variants, command)
SELECT min(is_wall_time)
FROM _runs
WHERE variant IN (SELECT value FROM json_each(:variants)) AND command = :command AND error IS NULL;

-- name: ranking(variants, command, timeout)
-- A variant whose output is not the usual one may be wrong, so it comes after the others, however
-- fast it is. Two variants are within noise of each other if the ranges of their runs overlap.
WITH
chosen AS MATERIALIZED (
    SELECT v.id, v.params, v.session, v.step, v.error, list.key AS position
    FROM json_each(:variants) AS list
    CROSS JOIN _variants AS v ON v.id = list.value
),
runs AS MATERIALIZED (
    SELECT variant, value, is_wall_time, output, error,
           row_number() OVER (PARTITION BY variant ORDER BY value NULLS LAST) AS nth,
           count(value) OVER (PARTITION BY variant) AS total
    FROM _runs
    WHERE variant IN (SELECT id FROM chosen) AND command = :command
      AND (timeout IS NULL OR timeout >= nullif(:timeout, 0))
),
votes AS MATERIALIZED (
    SELECT output, count(DISTINCT variant) AS voters
    FROM runs
    WHERE error IS NULL AND is_wall_time = (SELECT min(is_wall_time) FROM runs WHERE error IS NULL)
    GROUP BY output
),
usual AS (
    SELECT output, count(*)
    FROM votes
    WHERE voters = (SELECT max(voters) FROM votes)
    HAVING count(*) = 1
),
summaries AS MATERIALIZED (
    SELECT c.params, c.session, c.step, c.position,
           avg(r.value) FILTER (WHERE r.nth IN ((r.total + 1) / 2, (r.total + 2) / 2)) AS median,
           min(r.value) AS least, max(r.value) AS most, count(r.value) AS runs,
           max(r.output IS NOT (SELECT output FROM usual)) AS differs,
           coalesce(c.error, max(r.error),
                    iif(max(r.is_wall_time) > (SELECT min(is_wall_time) FROM runs WHERE error IS NULL),
                        'the command printed no measure', NULL)) AS failure
    FROM chosen AS c
    LEFT JOIN runs AS r ON r.variant = c.id
    GROUP BY c.id
),
ranked AS MATERIALIZED (
    SELECT *, row_number() OVER (ORDER BY differs, median, position) AS rank
    FROM summaries
    WHERE failure IS NULL
)
SELECT *
FROM (SELECT v.rank, v.params, CAST(printf('%.12g', v.median) AS REAL) AS median,
             iif(v.runs > 1, CAST(printf('%.6g', v.most - v.least) AS REAL), NULL) AS spread,
             v.runs, v.session, v.step,
             nullif(trim(iif(v.differs, 'output differs; ', '')
                         || iif(v.rank > 1 AND v.differs = best.differs AND v.least <= best.most,
                                'within noise of the best', ''), '; '), '') AS note
      FROM ranked AS v
      JOIN ranked AS best ON best.rank = 1
      UNION ALL
      SELECT NULL, params, NULL, NULL, runs, session, step, 'failed: ' || failure
      FROM summaries
      WHERE failure IS NOT NULL)
ORDER BY rank NULLS LAST, step;
