-- name: json_list(elements)
SELECT json_group_array(c0)
FROM _rows(:elements);

-- name: json_dictionary(entries)
SELECT json_group_object(c0, c1)
FROM _rows(:entries);

-- name: clear_slots
DELETE FROM {handle};

-- name: fill_slot(slot, items)
INSERT INTO {handle} (slot, pos, id)
SELECT :slot, rowid, c0
FROM _rows(:items);

-- name: read_slots
SELECT slot, id
FROM {handle}
ORDER BY slot, pos, rowid;
