-- What became of a source line, step by step.
-- It has a row for each step of the session that changed the ops which have the line anywhere in
-- their location: how many came, went and were modified, and how many of each name were left.
-- @line line

WITH
callers (location) AS MATERIALIZED (
    SELECT id
    FROM _attributes
    WHERE kind = 'location'
      AND stack IN (SELECT stack FROM _frames WHERE line = :line AND :col IN (0, col) AND file = :file)
),
matches (op, until) AS MATERIALIZED (
    SELECT id, until
    FROM _op_versions
    WHERE _location IN callers
       OR (_line = :line AND :col IN (0, _col)
           AND (SELECT value FROM _attributes WHERE id = _location) = :file)
),
-- Each time that an op was at the line: from the step `since`, up to but not including `until`.
stays AS MATERIALIZED (
    SELECT op, name, until, (SELECT name FROM _op_units WHERE op = v.op) AS unit,
           coalesce(since, (SELECT created FROM op_history WHERE op = v.op)) AS since
    FROM (SELECT id AS op, name, until, lag(until) OVER (PARTITION BY id ORDER BY until) AS since
          FROM _op_versions
          WHERE id IN (SELECT op FROM matches)) AS v
    WHERE (op, until) IN matches
),
events (unit, step, op, name, gain) AS MATERIALIZED (
    SELECT unit, since, op, name, 1 FROM stays
    UNION ALL
    SELECT unit, until, op, name, -1 FROM stays
    UNION ALL
    SELECT stays.unit, c.step, c.op, stays.name, 0
    FROM _changes AS c
    CROSS JOIN stays ON stays.op = c.op AND c.step >= since AND c.step < until
    WHERE c.change = 'modified' AND c.op IN (SELECT op FROM matches)
),
turnover AS MATERIALIZED (
    SELECT unit, step, sum(net > 0) AS came, sum(net < 0) AS went, sum(is_modified) AS modified
    FROM (SELECT unit, step, sum(gain) AS net, sum(gain) = 0 AND max(gain = 0) AS is_modified
          FROM events
          GROUP BY unit, step, op)
    GROUP BY unit, step
),
-- Steps of all sessions add up, as a switch or an undo is a change like any other.
tallies AS (
    SELECT unit, step, name, sum(sum(gain)) OVER (PARTITION BY unit, name ORDER BY step) AS count
    FROM (SELECT unit, step, name, gain FROM events
          UNION ALL
          SELECT unit, step, name, 0
          FROM turnover
          JOIN (SELECT DISTINCT unit, name FROM stays) USING (unit))
    GROUP BY unit, step, name
    ORDER BY unit, step, count DESC, name
),
totals AS (
    SELECT unit, step, sum(count) AS count,
           group_concat(count || ' ' || name, ', ') FILTER (WHERE count > 0) AS ops
    FROM tallies
    GROUP BY unit, step
)
SELECT step, s._title AS name, came, went, modified, count, ops, turnover.unit
FROM turnover
JOIN totals USING (unit, step)
JOIN _titled_steps AS s ON s.id = step
WHERE came + went + modified > 0
  AND step IN _session_steps AND s.kind NOT IN ('fork', 'switch')
ORDER BY step, turnover.unit;
