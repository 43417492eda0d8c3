-- name: has_table
SELECT EXISTS (SELECT 1 FROM main.sqlite_schema WHERE name = '_descriptions' AND type = 'table');

-- name: kept_descriptions(dialect)
SELECT path, text
FROM main._descriptions
WHERE dialect = :dialect
ORDER BY idx;

-- name: keep_description(dialect, idx, path, text)
INSERT OR IGNORE INTO _descriptions (dialect, idx, path, text) VALUES (:dialect, :idx, :path, :text);
