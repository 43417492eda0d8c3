-- How often each op occurs in each function.
-- @optional function  only this function

SELECT f.name AS function, o.name AS name, count(*) AS count, l.place AS location,
       (SELECT name FROM _op_units WHERE op = f.op) AS unit
FROM functions AS f
CROSS JOIN ops AS outer_op ON outer_op.id = f.op
CROSS JOIN locations AS l ON l.op = f.op
CROSS JOIN ops AS o ON o.pre > outer_op.pre AND o.pre < outer_op.post
WHERE :function IS NULL OR f.name = ltrim(:function, '@')
GROUP BY outer_op.pre, o.name
ORDER BY outer_op.pre, count DESC, o.name;
