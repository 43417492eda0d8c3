-- name: is_stored(dialect)
SELECT EXISTS (SELECT 1 FROM _dialects WHERE name = :dialect);

-- name: made_by_other_build(hash)
SELECT name
FROM _dialects
WHERE hash != :hash;

-- name: only_built_in
SELECT name
FROM _dialects
WHERE name NOT IN (SELECT dialect FROM _descriptions);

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
SELECT substr(name, 1, instr(name, '.') - 1) AS dialect
FROM firsts
WHERE dialect != '' AND dialect NOT IN (SELECT name FROM _dialects);

-- name: remove_dialect(dialect)
DELETE FROM _dialects WHERE name = :dialect;
DELETE FROM _op_info WHERE name BETWEEN :dialect || '.' AND :dialect || '/';
DELETE FROM _op_traits WHERE name BETWEEN :dialect || '.' AND :dialect || '/';
DELETE FROM _operand_segments WHERE name BETWEEN :dialect || '.' AND :dialect || '/';
DELETE FROM _loop_info WHERE name BETWEEN :dialect || '.' AND :dialect || '/';
DELETE FROM _bound_info WHERE name BETWEEN :dialect || '.' AND :dialect || '/';

-- name: add_dialect(dialect, source, hash, ops, traits, operands, loops, bounds)
INSERT INTO _dialects (name, source, hash) VALUES (:dialect, :source, :hash);

INSERT INTO _op_traits (name, trait)
SELECT c0, c1 FROM _rows(:traits);

INSERT INTO _op_info (name, dialect, summary, effects, speculation, is_partial, function_type,
                      callee, constant_value, is_terminator, is_isolated, is_symbol_table, is_graph,
                      is_open_ended, is_function, is_call, is_loose, is_return, is_yielded_to,
                      is_yield, is_constant, is_commutative, is_recursive, needs_memref)
SELECT c0, :dialect, c1, c2, c3, c4, c5, c6, c7,
       iif(instr(traits, ' terminator '), 1, absent), iif(instr(traits, ' isolated '), 1, absent),
       iif(instr(traits, ' symbol_table '), 1, absent), iif(instr(traits, ' graph '), 1, absent),
       iif(instr(traits, ' no_terminator '), 1, absent),
       iif(instr(traits, ' function '), 1, absent), iif(instr(traits, ' call '), 1, absent),
       iif(instr(traits, ' loose_signature '), 1, absent),
       iif(instr(traits, ' return '), 1, absent), iif(instr(traits, ' yielded_to '), 1, absent),
       iif(instr(traits, ' yield '), 1, absent), iif(instr(traits, ' constant '), 1, absent),
       iif(instr(traits, ' commutative '), 1, absent), iif(instr(traits, ' recursive '), 1, absent),
       iif(instr(traits, ' on_memrefs '), 1, absent)
FROM (SELECT c0, c1, c2, c3, c4, c5, c6, c7, iif(c4, NULL, 0) AS absent,
             (SELECT ' ' || group_concat(trait, ' ') || ' ' FROM _op_traits WHERE name = c0) AS traits
      FROM _rows(:ops)
      LIMIT -1 OFFSET 0); -- so that SQLite lists each op's traits once

INSERT INTO _operand_segments (name, segment, idx, arity, lists_before, equal_lists, fields)
SELECT c0, c1, c2, c3, c4, c5, c6 FROM _rows(:operands);

INSERT INTO _loop_info (name, dimensions, init_operand, init_segment, yield_region, has_results,
                        is_inclusive)
SELECT c0, c1, c2, c3, c4, c5, c6 FROM _rows(:loops);

INSERT INTO _bound_info (name, role, operand, segment, attribute, unsigned_attribute)
SELECT c0, c1, c2, c3, c4, c5 FROM _rows(:bounds);
