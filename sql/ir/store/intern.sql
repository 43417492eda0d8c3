-- name: find_type(text)
SELECT id
FROM types
WHERE text = :text;

-- name: add_type(text, kind, rank, element, width, size)
INSERT INTO types (text, kind, rank, element, width, size)
VALUES (:text, :kind, :rank, :element, :width, :size);

-- name: add_dim(type, idx, size)
INSERT INTO dims (type, idx, size)
VALUES (:type, :idx, :size);

-- name: add_type_member(type, is_result, idx, member)
INSERT INTO _type_members (type, is_result, idx, member)
VALUES (:type, :is_result, :idx, :member);

-- name: find_attribute(hash, text)
SELECT id
FROM _attributes
WHERE hash = :hash AND text = :text;

-- name: add_attribute(hash, kind, type, value, is_bytes, text, stack)
INSERT INTO _attributes (hash, kind, type, value, text, stack)
VALUES (:hash, :kind, :type, iif(:is_bytes, CAST(:value AS BLOB), :value), :text, :stack);

-- name: add_attribute_part(attribute, idx, value)
INSERT INTO _attribute_parts (attribute, idx, value)
VALUES (:attribute, :idx, :value);

-- name: find_set(key)
SELECT id
FROM _attribute_sets
WHERE key = :key;

-- name: add_set(key, has_symbols, symbol_name, visibility)
INSERT INTO _attribute_sets (id, key, symbol_name, visibility)
VALUES (iif(:has_symbols,
            min(coalesce((SELECT min(id) FROM _attribute_sets), 0), 0) - 1,
            max(coalesce((SELECT max(id) FROM _attribute_sets), 0), 0) + 1),
        :key, :symbol_name, :visibility);

-- name: add_entry(attrs, name, is_property, attribute)
INSERT INTO _attribute_entries (attrs, name, is_property, attribute)
VALUES (:attrs, :name, :is_property, :attribute);

-- name: add_symbol_ref(attrs, name, reference, root, leaf, length)
INSERT OR IGNORE INTO _symbol_refs (attrs, name, reference, root, leaf, length)
VALUES (:attrs, :name, :reference, :root, :leaf, :length);
