-- These keep the table `symbols` in step with each op's sym_name and sym_visibility.

CREATE TRIGGER _symbols_follow_insert AFTER INSERT ON ops WHEN NEW._attrs < 0 BEGIN
    DELETE FROM symbols WHERE op = NEW.id;
    INSERT INTO symbols (op, scope, name, visibility)
    SELECT NEW.id, NEW.parent, symbol_name, visibility
    FROM _attribute_sets
    WHERE id = NEW._attrs AND symbol_name IS NOT NULL;
END;

CREATE TRIGGER _symbols_follow_update AFTER UPDATE OF _attrs, parent ON ops
WHEN NEW._attrs < 0 OR OLD._attrs < 0 BEGIN
    DELETE FROM symbols WHERE op = OLD.id;
    INSERT INTO symbols (op, scope, name, visibility)
    SELECT NEW.id, NEW.parent, symbol_name, visibility
    FROM _attribute_sets
    WHERE id = NEW._attrs AND symbol_name IS NOT NULL;
END;

CREATE TRIGGER _symbols_follow_delete AFTER DELETE ON ops WHEN OLD._attrs < 0 BEGIN
    DELETE FROM symbols WHERE op = OLD.id;
END;
