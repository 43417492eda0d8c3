-- name: is_stored(dialect)
SELECT EXISTS (SELECT 1 FROM _dialects WHERE name = :dialect);

-- name: stored_dialects
SELECT name, hash
FROM _dialects;

-- name: unstored_dialects
-- Hops from dialect to dialect in the index of names.
WITH RECURSIVE firsts (name) AS (
    SELECT min(name) FROM ops
    UNION ALL
    SELECT (SELECT min(name) FROM ops
            WHERE name > iif(instr(firsts.name, '.'),
                             substr(firsts.name, 1, instr(firsts.name, '.') - 1) || '.' || x'ff',
                             firsts.name))
    FROM firsts
    WHERE name IS NOT NULL
)
SELECT substr(name, 1, instr(name, '.') - 1) AS dialect, NULL
FROM firsts
WHERE dialect != '' AND dialect NOT IN (SELECT name FROM _dialects);

-- name: remove_dialect(dialect)
DELETE FROM _dialects WHERE name = :dialect;
DELETE FROM _op_info WHERE name BETWEEN :dialect || '.' AND :dialect || '/';
DELETE FROM _op_traits WHERE name BETWEEN :dialect || '.' AND :dialect || '/';
DELETE FROM _operand_segments WHERE name BETWEEN :dialect || '.' AND :dialect || '/';
DELETE FROM _loop_info WHERE name BETWEEN :dialect || '.' AND :dialect || '/';
DELETE FROM _bound_info WHERE name BETWEEN :dialect || '.' AND :dialect || '/';

-- name: add_dialect(dialect, source, hash, ops, traits, operands, role_parts)
INSERT INTO _dialects (name, source, hash) VALUES (:dialect, :source, :hash);

INSERT INTO _op_traits (name, trait)
SELECT c0, c1 FROM _rows(:traits);

INSERT INTO _op_info (name, dialect, summary, effects, speculation, traits)
SELECT c0, :dialect, c1, c2, c3,
       coalesce((SELECT group_concat(trait, ' ') FROM _op_traits WHERE name = c0), '')
FROM _rows(:ops);

INSERT INTO _operand_segments (name, segment, idx, arity)
SELECT c0, c1, c2, c3 FROM _rows(:operands);

INSERT INTO _bound_info (name, role, segment, attribute, unsigned_attribute)
SELECT bound.c0, bound.c2, max(iif(bound.c4 IS NULL, NULL, bound.c3)),
       max(iif(bound.c4 IS NULL, bound.c3, NULL)),
       (SELECT c3 FROM _rows(:role_parts) WHERE c0 = bound.c0 AND c2 = 'unsigned')
FROM _rows(:role_parts) AS bound
WHERE bound.c1 = 'loop' AND bound.c2 IN ('lower', 'upper', 'step')
GROUP BY bound.c0, bound.c2;

INSERT INTO _loop_info (name, init_segment, yield_region, has_results)
SELECT loop.c0, max(iif(part.c2 = 'inits', part.c3, NULL)), max(iif(part.c2 = 'yield', part.c4, NULL)),
       max(part.c2 IS 'results')
FROM _rows(:traits) AS loop
LEFT JOIN _rows(:role_parts) AS part ON part.c0 = loop.c0 AND part.c1 = 'loop'
WHERE loop.c1 = 'loop'
GROUP BY loop.c0;
