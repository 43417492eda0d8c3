# A trip count that fits in 64 bits is exact, though the bounds and the step don't fit.
$ python3 "$ROOT/tests/rewrite/_wide_trips.py" | irdb import k.db - --strict
$ irdb sql k.db "SELECT count(*) AS loops, count(trip_count) > 300 AS most_fit, sum(trip_count IS NOT value) AS wrong
>                FROM loops LEFT JOIN attrs ON attrs.op = loops.op AND name = 'want'"
loops  most_fit  wrong
-----  --------  -----
  400         1      0
