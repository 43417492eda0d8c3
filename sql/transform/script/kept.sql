-- name: kept_aliases(text)
-- The last definition of each alias that a text may mention.
SELECT name, text, max(step)
FROM _definitions
WHERE name NOT GLOB '@*' AND instr(:text, name) AND +step IN _steps_in_effect
GROUP BY name;

-- name: kept_sequence(name)
SELECT text
FROM _definitions
WHERE name = '@' || :name AND +step IN _steps_in_effect
ORDER BY step DESC
LIMIT 1;

-- name: keep(step, name, text)
INSERT OR REPLACE INTO _definitions (name, step, text)
VALUES (:name, :step, :text);
