-- The step after which the shell looks for what is new.

SELECT coalesce(max(id), 0) FROM steps;
