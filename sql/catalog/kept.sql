-- name: has_table
SELECT EXISTS (SELECT 1 FROM main.sqlite_schema WHERE name = '_descriptions' AND type = 'table');

-- name: kept_descriptions(dialect)
SELECT path, text
FROM main._descriptions
WHERE dialect = :dialect
ORDER BY idx;

-- name: keep_description(dialect, idx, path, text)
INSERT OR IGNORE INTO _descriptions (dialect, idx, path, text) VALUES (:dialect, :idx, :path, :text);

-- name: drop_descriptions(dialect)
DELETE FROM _descriptions WHERE dialect = :dialect;

-- name: kept_dialects
SELECT DISTINCT dialect
FROM main._descriptions;

-- name: is_kept(dialect, text)
SELECT EXISTS (SELECT 1 FROM _descriptions WHERE dialect = :dialect AND text = :text);
