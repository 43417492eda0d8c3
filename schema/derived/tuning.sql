-- A row for each run of the command of `irdb tune`, and one for each variant whose script failed.
CREATE VIEW measurements (
    session,      -- the fork that has the variant
    step,         -- the step that left the IR as it was measured
    params,       -- a JSON object with the value of each param and knob
    value,        -- the measure, of which less is better; NULL after a failure
    is_wall_time, -- 1 if the command printed no measure, so that `value` is the seconds it took
    error,        -- how the script or the command failed; NULL if neither did
    command,      -- the command, for telling tunings apart; irdb never runs it from here
    output        -- the last 32 kB that the command printed, less the measure
) AS
SELECT v.session, v.step, v.params, r.value, r.is_wall_time, coalesce(r.error, v.error), r.command,
       r.output
FROM _variants AS v
JOIN steps AS s ON s.id = v.step
LEFT JOIN _runs AS r ON r.variant = v.id
WHERE r.id IS NOT NULL OR v.error IS NOT NULL;
