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
-- The members of an object that has been opened, and its end. The tables must be as the step left
-- them. `growth` is what it added to each dialect's count.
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
SELECT replace(substr(json_object(
    'id', id, 'parent', parent, 'session', session, 'kind', kind, 'title', _title,
    'source', source, 'engine', engine, 'outcome', outcome, 'time', time, 'user', user,
    'text', iif(_title = name, substr(detail, 1, 100000), NULL),
    'diagnostics', substr(diagnostics, 1, 100000), 'inferred', inferred, 'sameAs', _same_as,
    'created', ops_created, 'erased', ops_erased, 'modified', ops_modified, 'moved', ops_moved,
    'growth', (SELECT json_group_array(json_array(dialect, count)) FROM growth),
    'diff', :diff, 'omitted', :omitted
), 2), '<', '\u003c')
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

-- name: report_version_count
SELECT (SELECT coalesce(sum(last_op - first_op + 1), 0) FROM _imports)
       + (SELECT count(*) FROM _old_ops) + (SELECT count(*) FROM _changes WHERE change = 'modified');

-- name: report_touched_ops(step)
-- The tables must be as the step left them. An op that it erased has no name.
WITH touched (id) AS (
    SELECT o.id
    FROM _imports AS i
    CROSS JOIN ops AS o ON o.id BETWEEN i.first_op AND i.last_op
    WHERE i.step = :step
    UNION
    SELECT id FROM _old_ops WHERE step = :step
    UNION
    SELECT op FROM _old_uses WHERE step = :step
    UNION
    SELECT op FROM _changes WHERE step = :step
)
SELECT id, (SELECT name FROM ops WHERE id = touched.id)
FROM touched;

-- name: report_op(op, text)
-- A block argument is produced by the op that has the block.
SELECT replace(iif(o.id IS NULL, json_array(:op), json_array(
    o.id, o.name, :text, o.parent, o.block, o.pre,
    (SELECT json_group_array(coalesce(v.op, (SELECT r.op
                                             FROM blocks AS b
                                             CROSS JOIN regions AS r ON r.id = b.region
                                             WHERE b.id = v.block)))
     FROM uses AS u
     CROSS JOIN "values" AS v ON v.id = u.value
     WHERE u.op = o.id),
    (SELECT s.name
     FROM symbols AS s
     WHERE s.op = o.id
       AND coalesce((SELECT is_function FROM _op_info WHERE name = o.name),
                    EXISTS (SELECT 1 FROM regions WHERE op = o.id)))
)), '<', '\u003c')
FROM (SELECT 1)
LEFT JOIN ops AS o ON o.id = :op;

-- name: report_lineage(has_ops)
SELECT json_group_array(json_array(op, origin))
FROM lineage
WHERE :has_ops;

-- name: report_files(has_ops, sources)
-- A source is the text of the file whose path ends as its own does, or of whose path its own is the
-- end. The files that have a text come first, and then those with the most ops.
WITH files (name, places, count) AS (
    SELECT file, json_group_array(json_array(line, op)), count(*)
    FROM (SELECT DISTINCT file, line, op FROM frames WHERE :has_ops AND file IS NOT NULL AND line > 0)
    GROUP BY file
),
with_texts AS (
    SELECT *, (SELECT c1
               FROM _rows(:sources)
               WHERE substr('/' || name, -length(c0) - 1) = '/' || c0
                  OR substr('/' || c0, -length(name) - 1) = '/' || name) AS text
    FROM files
    ORDER BY text IS NULL, count DESC
)
SELECT replace(json_group_array(json_object('name', name, 'text', text, 'places', json(places))),
               '<', '\u003c')
FROM with_texts;

-- name: report_names_file(path)
SELECT EXISTS (SELECT 1
               FROM frames
               WHERE substr('/' || file, -length(:path) - 1) = '/' || :path
                  OR substr('/' || :path, -length(file) - 1) = '/' || file);

-- name: report_measurements
SELECT replace(json_group_array(json_object('step', step, 'params', '' || params, 'value', value)),
               '<', '\u003c')
FROM measurements
WHERE value IS NOT NULL;
