-- The handles of the current session.
CREATE VIEW handles (
    name,          -- without the %
    kind,          -- 'op', 'value' or 'param'
    type,          -- its transform type, such as '!transform.any_op'
    size,          -- how many things it holds
    table_name,    -- the temp table that holds them in `irdb sql` and the shell: h_NAME, with ~1,
                   -- ~2, ... after names that differ only in case, which SQL would not tell apart
    invalidated_by -- the step that invalidated it; NULL while it can be used
) AS
SELECT h.name, h.kind, h.type, l.size,
       'h_' || h.name || iif(count(*) OVER alike > 1, '~' || row_number() OVER alike, ''),
       h.invalidated_by
FROM _handles AS h
JOIN _handle_lists AS l ON l.id = h.list
WINDOW alike AS (PARTITION BY lower(h.name) ORDER BY h.name
                 ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING);

-- What each valid handle of the current session holds, for clients that have no h_NAME tables.
CREATE VIEW handle_items (
    handle, -- its name, without the %
    pos,    -- the item's place in it, from 0
    item    -- an op's id, a value's id, or the text of a param's attribute
) AS
SELECT h.name, row_number() OVER (PARTITION BY h.name ORDER BY item.key) - 1, item.value
FROM _handles AS h
CROSS JOIN _handle_lists AS l ON l.id = h.list
CROSS JOIN json_each(l.items) AS item
WHERE h.invalidated_by IS NULL
  AND CASE h.kind -- a list keeps what has since been erased
          WHEN 'op' THEN item.value IN (SELECT id FROM ops)
          WHEN 'value' THEN item.value IN (SELECT id FROM "values")
          ELSE 1
      END;

-- The steps that made the present state. One that brought back an earlier state stands for the steps
-- that made that one.
CREATE VIEW _steps_in_effect (
    id -- the step
) AS
WITH RECURSIVE
links (id, earlier) AS NOT MATERIALIZED (
    SELECT id, coalesce(_same_as, iif(kind = 'restore', CAST(detail AS INTEGER), parent))
    FROM steps
),
line (id) AS (
    SELECT head
    FROM _sessions
    WHERE name = (SELECT session FROM _head)
    UNION ALL
    SELECT links.earlier
    FROM line
    CROSS JOIN links ON links.id = line.id
    WHERE links.earlier < links.id
)
SELECT id FROM line;
