-- name: json_member(name, value)
-- A value that JSON has no spelling for is a string.
SELECT json_quote(:name) || ':' || iif(json_valid(:value), json(:value), json_quote(:value));

-- name: find_variant(start, key)
SELECT id, step, error IS NOT NULL
FROM _variants
WHERE key = :key AND start = :start;

-- name: unused_session
WITH RECURSIVE numbers (number) AS (
    SELECT coalesce(max(id), 0) + 1 FROM _variants
    UNION ALL
    SELECT number + 1
    FROM numbers
    WHERE 'tune-' || number IN (SELECT name FROM _sessions)
)
SELECT 'tune-' || max(number)
FROM numbers;

-- name: entry_steps(session, first)
-- The step of each op that is directly in the entry point.
SELECT r.step, r.consumes_root
FROM _replays AS r
CROSS JOIN steps AS s ON s.id = r.step
WHERE r.step >= :first AND s.session = :session
ORDER BY r.step;

-- name: add_variant(start, key, params, session, first, error)
INSERT INTO _variants (start, key, params, session, step, error)
SELECT :start, :key, :params, :session, max(id), :error
FROM steps
WHERE id >= :first AND session = :session;
