-- The branches between blocks.
-- A block is named by its function, or by the op that has it. With --format dot it is a graph.
-- @optional function  only this function

WITH branches AS (
    SELECT iif(o.parent = e.function, '@' || e.name, parent.name || ' ' || parent.id) AS owner,
           source.idx AS source, target.idx AS target, s.idx, o.id, o.name, o.pre
    FROM successors AS s
    CROSS JOIN ops AS o ON o.id = s.op
    CROSS JOIN ops AS parent ON parent.id = o.parent
    CROSS JOIN blocks AS source ON source.id = o.block
    CROSS JOIN blocks AS target ON target.id = s.block
    CROSS JOIN enclosing AS e ON e.op = o.id
    WHERE :function IS NULL OR e.name = ltrim(:function, '@')
)
SELECT owner || ' ^bb' || source AS source, owner || ' ^bb' || target AS target,
       CASE WHEN name IN ('cf.cond_br', 'llvm.cond_br') THEN iif(idx = 0, 'true', 'false')
            WHEN name IN ('cf.switch', 'llvm.switch') THEN iif(idx = 0, 'default', 'case #' || idx)
       END AS label,
       l.place AS location,
       (SELECT name FROM _op_units WHERE op = branches.id) AS unit
FROM branches
CROSS JOIN locations AS l ON l.op = branches.id
ORDER BY pre, idx;
