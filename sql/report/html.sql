-- Each piece of JSON is for the inside of a <script> element, so it has no '<'.

-- name: report_heading(name, version, has_edit)
SELECT replace(json_object(
    'name', :name,
    'version', :version,
    'hasPendingEdit', :has_edit,
    'session', (SELECT session FROM _head),
    'sessions', (SELECT json_group_array(json_object('name', name, 'head', head)) FROM sessions)
), '<', '\u003c');

-- name: report_steps
SELECT id, parent, outcome = 'ok' AND kind NOT IN ('fork', 'switch', 'drop')
FROM steps
ORDER BY id DESC;

-- name: report_step(step, diff, omitted)
-- The tables must be as the step left them. `growth` is what it added to each dialect's count.
WITH differences (name, count) AS (
    SELECT o.name, 1
    FROM _imports AS i
    CROSS JOIN ops AS o ON o.id BETWEEN i.first_op AND i.last_op
    WHERE i.step = :step
    UNION ALL
    SELECT o.name, 1
    FROM _old_ops AS old
    CROSS JOIN ops AS o ON o.id = old.id
    WHERE old.step = :step
    UNION ALL
    SELECT name, -1
    FROM _old_ops
    WHERE step = :step AND existed
),
growth (dialect, count) AS (
    SELECT substr(name, 1, instr(name || '.', '.') - 1), sum(count)
    FROM differences
    GROUP BY 1
    HAVING sum(count) <> 0
)
SELECT replace(json_object(
    'id', id, 'parent', parent, 'session', session, 'kind', kind, 'title', _title,
    'source', source, 'engine', engine, 'outcome', outcome, 'time', time, 'user', user,
    'text', iif(_title = name, substr(detail, 1, 100000), NULL),
    'diagnostics', substr(diagnostics, 1, 100000), 'inferred', inferred,
    'created', ops_created, 'erased', ops_erased, 'modified', ops_modified, 'moved', ops_moved,
    'growth', (SELECT json_group_array(json_array(dialect, count)) FROM growth),
    'diff', :diff, 'omitted', :omitted
), '<', '\u003c')
FROM _titled_steps
WHERE id = :step;

-- name: report_units
SELECT root, '// ' || name
FROM units
ORDER BY root;

-- name: report_line(text, op)
SELECT replace(iif(b.op IS NULL, json_array(:text), json_array(:text, b.op, b.created, b.modified)),
               '<', '\u003c')
FROM (SELECT 1)
LEFT JOIN blame AS b ON b.op = :op;
