-- name: tool_that_read(root)
-- The opt tool that the unit was imported with, if it needed one.
SELECT s.engine
FROM blame AS b
CROSS JOIN steps AS s ON s.id = b.created
WHERE b.op = :root AND s.engine <> 'sql' AND NOT s.inferred;
