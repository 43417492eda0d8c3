-- name: type_text(id)
SELECT text
FROM types
WHERE id = :id;

-- name: attribute_text(id)
SELECT text
FROM _attributes
WHERE id = :id;

-- name: set_entries(id)
SELECT name, is_property, attribute
FROM _attribute_entries
WHERE attrs = :id;

-- name: set_entries_with_symbols(id)
-- In the order of an AttributeSet, and with the text of each name of a symbol.
SELECT e.name, e.is_property, e.attribute,
       (SELECT text
        FROM _attributes
        WHERE id = e.attribute AND type IS NULL
          AND (kind = 'symbol' OR (kind = 'string' AND e.name = 'sym_name')))
FROM _attribute_entries AS e
WHERE e.attrs = :id
ORDER BY e.name, e.is_property DESC;
