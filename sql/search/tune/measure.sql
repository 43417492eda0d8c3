-- name: count_runs(variant, command, timeout)
-- Those that ended well, and those that failed. One that would now have more time does not count.
SELECT count(value), count(error)
FROM _runs
WHERE variant = :variant AND command = :command
  AND (timeout IS NULL OR timeout >= nullif(:timeout, 0));

-- name: add_run(variant, command, value, is_wall_time, output, error, timeout)
INSERT INTO _runs (variant, command, value, is_wall_time, output, error, timeout)
VALUES (:variant, :command, iif(:is_wall_time, round(:value, 4), :value), :is_wall_time, :output,
        :error, :timeout);
