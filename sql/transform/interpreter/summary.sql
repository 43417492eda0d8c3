-- name: summarize_changes(first)
-- Such as "5 created, 1 erased", for the steps from `first` on; empty if they changed nothing.
WITH totals AS (
    SELECT sum(ops_created) AS created, sum(ops_erased) AS erased, sum(ops_modified) AS modified,
           sum(ops_moved) AS moved
    FROM steps
    WHERE id >= :first
)
SELECT substr(iif(created, ', ' || created || ' created', '')
              || iif(erased, ', ' || erased || ' erased', '')
              || iif(modified, ', ' || modified || ' modified', '')
              || iif(moved, ', ' || moved || ' moved', ''), 3)
FROM totals;
