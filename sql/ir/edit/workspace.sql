-- name: prepare
-- What a step has replaced, for handles to follow.
CREATE TEMP TABLE IF NOT EXISTS _replaced_ops (old INTEGER PRIMARY KEY, new INTEGER);
CREATE TEMP TABLE IF NOT EXISTS _replaced_values (old INTEGER PRIMARY KEY, new INTEGER);
CREATE INDEX IF NOT EXISTS temp._replaced_ops_by_new ON _replaced_ops (new);
CREATE INDEX IF NOT EXISTS temp._replaced_values_by_new ON _replaced_values (new);

-- The ops that a step has moved. The labels can't tell: they also change inside a moved op, and
-- when room is made. The write path empties it.
CREATE TEMP TABLE IF NOT EXISTS _moved (op INTEGER PRIMARY KEY);

-- Scratch tables of erase.sql.
CREATE TEMP TABLE IF NOT EXISTS _to_erase (id INTEGER PRIMARY KEY);
CREATE TEMP TABLE IF NOT EXISTS _blocks_to_erase (id INTEGER PRIMARY KEY);
CREATE TEMP TABLE IF NOT EXISTS _values_to_erase (id INTEGER PRIMARY KEY);

-- The symbols of an import, until the triggers are on again and can record them.
CREATE TEMP TABLE IF NOT EXISTS _new_symbols (op INTEGER PRIMARY KEY, scope, name, visibility);

-- The highest ids given out so far.
CREATE TEMP VIEW IF NOT EXISTS _last_ids (op, value, region, block) AS
SELECT coalesce((SELECT seq FROM main.sqlite_sequence WHERE name = 'ops'), 0),
       coalesce((SELECT seq FROM main.sqlite_sequence WHERE name = 'values'), 0),
       coalesce((SELECT seq FROM main.sqlite_sequence WHERE name = 'regions'), 0),
       coalesce((SELECT seq FROM main.sqlite_sequence WHERE name = 'blocks'), 0);

-- Writing to the attrs view. A row may give either `text` or, for a string or number, `value`.
CREATE TEMP TRIGGER IF NOT EXISTS _attrs_insert INSTEAD OF INSERT ON main.attrs BEGIN
    SELECT ir_set_attr(NEW.op, NEW.name, coalesce(NEW.text, _attr_text(NEW.value, NULL), 'unit'));
END;

CREATE TEMP TRIGGER IF NOT EXISTS _attrs_update INSTEAD OF UPDATE ON main.attrs BEGIN
    SELECT ir_set_attr(OLD.op, OLD.name, NULL)
    WHERE (NEW.op, NEW.name) IS NOT (OLD.op, OLD.name);
    SELECT ir_set_attr(NEW.op, NEW.name,
                       iif(NEW.text IS OLD.text AND NEW.value IS NOT OLD.value,
                           _attr_text(NEW.value, OLD.text), NEW.text));
END;

CREATE TEMP TRIGGER IF NOT EXISTS _attrs_delete INSTEAD OF DELETE ON main.attrs BEGIN
    SELECT ir_set_attr(OLD.op, OLD.name, NULL);
END;

-- name: forget_replacements
DELETE FROM _replaced_ops;
DELETE FROM _replaced_values;
