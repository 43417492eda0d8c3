-- In these templates, {handle} is the table of a handle.

-- name: create_handle
CREATE TABLE IF NOT EXISTS {handle} (pos INTEGER PRIMARY KEY, id INTEGER);

-- name: create_param
CREATE TABLE IF NOT EXISTS {handle} (
    pos INTEGER PRIMARY KEY, id, text AS (id), value AS (_attribute_value(id))
);

-- name: create_slots
-- For the handles of a variadic operand or result, together.
CREATE TABLE IF NOT EXISTS {handle} (slot INTEGER, pos INTEGER, id INTEGER);

-- name: create_param_slots
CREATE TABLE IF NOT EXISTS {handle} (
    slot INTEGER, pos INTEGER, id, text AS (id), value AS (_attribute_value(id))
);

-- name: prepare_handles
-- What replaced each op or value that the running script has erased.
CREATE TEMP TABLE IF NOT EXISTS _successions (
    is_value INTEGER,
    old INTEGER,
    new INTEGER,
    PRIMARY KEY (is_value, old)
) WITHOUT ROWID;
DELETE FROM temp._successions;

-- name: note_successions
INSERT OR REPLACE INTO temp._successions (is_value, old, new)
SELECT 0, old, new
FROM temp._replaced_ops
UNION ALL
SELECT 1, old, new
FROM temp._replaced_values AS replaced
WHERE NOT EXISTS (SELECT 1 FROM "values" WHERE id = replaced.old);

-- name: latest_successions
SELECT 0, old, new
FROM temp._replaced_ops
UNION ALL
SELECT 1, old, new
FROM temp._replaced_values;

-- name: clear_handle
DELETE FROM {handle};

-- name: append_item(item)
INSERT INTO {handle} (id)
VALUES (:item);

-- name: append_items(items)
INSERT INTO {handle} (id)
SELECT c0
FROM _rows(:items);

-- name: load_saved_items(list)
DELETE FROM {handle};
INSERT INTO {handle} (id)
SELECT item.value
FROM _handle_lists AS list
CROSS JOIN json_each(list.items) AS item
WHERE list.id = :list;

-- name: read_items
SELECT id
FROM {handle}
ORDER BY pos;

-- name: count_items
SELECT count(*)
FROM {handle};

-- name: follow_successions(is_value)
-- One link of each chain.
UPDATE {handle}
SET id = (SELECT new FROM temp._successions WHERE is_value = :is_value AND old = id)
WHERE EXISTS (SELECT 1 FROM temp._successions
              WHERE is_value = :is_value AND old = id AND new <> id);

-- name: drop_erased_ops(type)
-- An op that was replaced by one of another name no longer suits a type that names it.
DELETE FROM {handle} AS h
WHERE NOT EXISTS (
    SELECT 1
    FROM ops
    WHERE id = h.id AND (:type IS NULL OR :type = '!transform.op<"' || name || '">')
);

-- name: drop_erased_values
DELETE FROM {handle} AS h
WHERE NOT EXISTS (SELECT 1 FROM "values" WHERE id = h.id);

-- name: first_misnamed_op(type)
SELECT o.id, o.name
FROM {handle} AS h
CROSS JOIN ops AS o ON o.id = h.id
WHERE :type <> '!transform.op<"' || o.name || '">'
ORDER BY h.pos
LIMIT 1;

-- name: first_unreal_item(kind)
SELECT quote(h.id)
FROM {handle} AS h
WHERE CASE :kind
          WHEN 'op' THEN NOT EXISTS (SELECT 1 FROM ops WHERE id = h.id)
          WHEN 'value' THEN NOT EXISTS (SELECT 1 FROM "values" WHERE id = h.id)
          ELSE h.id IS NULL
      END
ORDER BY h.pos
LIMIT 1;
