-- name: load_dump(json)
DELETE FROM records;
DELETE FROM namespaces;
DELETE FROM definitions;

INSERT INTO records (name, body)
SELECT key, value FROM json_each(:json) WHERE type = 'object';

INSERT INTO namespaces (record, dialect, namespace)
SELECT dialect.name, dialect.body ->> 'name',
       '::' || ltrim(coalesce(dialect.body ->> 'cppNamespace', ''), ':')
FROM records AS instances, json_each(instances.body, '$.Dialect') AS instance
JOIN records AS dialect ON dialect.name = instance.value
WHERE instances.name = '!instanceof' AND dialect.body ->> 'name' != ''
  AND dialect.body ->> 'name' NOT GLOB '*[^A-Za-z0-9_$]*';

-- The C++ class of an op is the name of its record, less what comes before the first underscore.
WITH facts AS MATERIALIZED (
    SELECT record.name, kind.key AS kind,
           json_extract(record.body, '$.opDialect.def', '$.dialect.def', '$.opName', '$.mnemonic',
                        '$.cppClassName', '$.className', '$.cppNamespace', '$."!locs"') AS fact
    FROM records AS instances, json_each(instances.body) AS kind, json_each(kind.value) AS instance
    JOIN records AS record ON record.name = instance.value
    WHERE instances.name = '!instanceof'
      AND kind.key IN ('Op', 'TypeDef', 'AttrDef', 'EnumInfo', 'EnumAttrInfo')
), classes AS (
    SELECT name, kind, fact,
           coalesce(fact ->> 4, fact ->> 5, substr(name, instr(name, '_') + 1)) AS class
    FROM facts
)
INSERT OR IGNORE INTO definitions (record, kind, dialect, name, class, path, is_given)
SELECT classes.name, kind, home.dialect, coalesce(fact ->> 2, fact ->> 3), class,
       coalesce('::' || nullif(ltrim(fact ->> 6, ':'), ''), home.namespace, '') || '::' || class,
       fact ->> 7 IS NULL OR EXISTS (SELECT 1 FROM json_each(fact, '$[7]') AS place
                                     JOIN files
                                       ON files.name = rtrim(rtrim(place.value, '0123456789'), ':'))
FROM classes
LEFT JOIN namespaces AS home ON home.record = coalesce(fact ->> 0, fact ->> 1);

-- name: new_dialect
SELECT record FROM namespaces WHERE dialect NOT IN (SELECT name FROM dialects) LIMIT 1;

-- name: add_dialect(name, lines, is_built_in)
INSERT INTO dialects (name, lines, is_built_in, stays_built_in)
VALUES (:name, :lines, :is_built_in, :is_built_in);

-- name: choose_records(replaces_built_in)
-- Makes pending what no earlier dump has had.
UPDATE dialects
SET is_given = TRUE,
    stays_built_in = is_built_in AND (NOT :replaces_built_in OR name IN ('builtin', 'transform'))
WHERE name IN (SELECT dialect FROM definitions WHERE is_given);

INSERT OR IGNORE INTO seen (dialect, kind, name, record, path)
SELECT definitions.dialect, definitions.kind, definitions.name, definitions.record, definitions.path
FROM definitions
JOIN dialects ON dialects.name = definitions.dialect
WHERE NOT dialects.stays_built_in AND definitions.name != '';

-- name: take_pending
UPDATE seen
SET is_pending = FALSE
WHERE rowid = (SELECT rowid FROM seen WHERE is_pending LIMIT 1)
RETURNING record;

-- name: defer_op_class(class)
INSERT OR IGNORE INTO deferred (class) VALUES (:class);

-- name: stays_built_in(dialect)
SELECT stays_built_in FROM dialects WHERE name = :dialect;

-- name: offer_entry(dialect, kind, name, lines, is_held)
INSERT INTO versions (dialect, kind, name, lines, is_held)
VALUES (:dialect, :kind, :name, :lines, :is_held);

-- name: share_entry(dialect, kind, name, lines)
-- Says whether the entry of that name has these lines, once it is added if there was none.
INSERT INTO versions (dialect, kind, name, lines, is_held)
SELECT :dialect, :kind, :name, :lines, FALSE
WHERE NOT EXISTS (SELECT 1 FROM versions WHERE dialect = :dialect AND kind = :kind AND name = :name);

SELECT lines = :lines FROM versions WHERE dialect = :dialect AND kind = :kind AND name = :name;
