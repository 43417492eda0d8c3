-- name: name_terminators
-- Puts the name of an op in the place of its class, where just one op is of that class.
UPDATE versions
SET lines = replace(lines, ':' || found.class || '}', ':' || found.name || '}')
FROM (SELECT class, seen.dialect || '.' || seen.name AS name
      FROM deferred
      JOIN seen ON seen.kind = 'Op'
               AND substr(path, -length(ltrim(class, ':')) - 2) = '::' || ltrim(class, ':')
      GROUP BY class
      HAVING count(*) = 1) AS found
WHERE instr(lines, ':' || found.class || '}');

-- name: candidates
SELECT name, is_given
FROM dialects
WHERE NOT stays_built_in AND name IN (SELECT dialect FROM versions);

-- name: choose_dialect(name)
UPDATE dialects SET is_written = TRUE WHERE name = :name;

-- name: descriptions
SELECT name,
       '// Made by `irdb dialect add`, which replaces this file. An overlay beside it is kept.'
           || char(10) || 'dialect ' || name || char(10) || lines
           || iif(is_built_in, '  replaces' || char(10), '')
           || coalesce((SELECT group_concat(entry, '')
                        FROM (SELECT char(10) || kind || ' ' || name || char(10) || lines AS entry
                              FROM entries
                              WHERE dialect = dialects.name
                              ORDER BY instr('constraint enum type attribute op', kind), name)),
                       '')
FROM dialects
WHERE is_written
ORDER BY name;

-- name: forget_refusals
DELETE FROM refusals;

-- name: note_refusal(dialect, kind, name, key, message)
INSERT INTO refusals (dialect, kind, name, key, message)
SELECT :dialect, :kind, :name, :key, :message
WHERE EXISTS (SELECT 1 FROM versions WHERE dialect = :dialect AND kind = :kind AND name = :name);

-- name: drop_refused
-- An entry may be refused only for the fault of another that it names. So those go first that have
-- a fault in a line of their own, and ops go last.
DELETE FROM refusals
WHERE 2 * (kind = 'op') + (key IS NULL) > (SELECT min(2 * (kind = 'op') + (key IS NULL))
                                           FROM refusals);

UPDATE versions
SET lines = replace(lines, 'irdb cannot follow its format', refusals.message)
FROM refusals
WHERE (versions.dialect, versions.kind, versions.name)
    = (refusals.dialect, refusals.kind, refusals.name)
  AND NOT instr(refusals.message, char(10));

DELETE FROM versions
WHERE id IN (SELECT min(id) FROM refusals JOIN versions USING (dialect, kind, name)
             GROUP BY dialect, kind, name);
