$ cat > a.mlir <<'END'
> func.func @f(%a: i32) -> i32 {
>   %0 = arith.addi %a, %a : i32
>   return %0 : i32
> }
> END
$ become() { irdb sql k.db --write "UPDATE ops SET name = 'arith.$1' WHERE name GLOB 'arith.*' AND id < 5"; }
$ irdb import k.db a.mlir
$ for name in subi muli andi ori xori muli; do become $name; done

# A query holds if it gives a row, other than a lone 0 or NULL. Every flip is found.
$ irdb bisect k.db --sql "SELECT 1 FROM ops WHERE name = 'arith.muli'"
step  name    holds
----  ------  -----
   1  import      0
   3  sql         1
   4  sql         0
   7  sql         1
$ flips() { irdb bisect "$@" --format csv | tail -n +2 | cut -d, -f1,3 | paste -sd' '; }
$ for select in 'count(*) > 0' 'count(*)' 'max(id)' 'total(id)' name '0, NULL'; do
>   flips k.db --sql "SELECT $select FROM ops WHERE name = 'arith.muli'"
> done | uniq -c
      6 1,0 3,1 4,0 7,1
$ flips k.db --sql "SELECT name = 'arith.muli' FROM ops"
1,0 3,1 4,0 7,1
$ flips k.db --sql "CREATE TEMP TABLE m AS SELECT id FROM ops WHERE name = 'arith.muli'; SELECT * FROM m"
1,0 3,1 4,0 7,1
$ flips k.db --at 5 --sql "SELECT 1 FROM ops WHERE name = 'arith.muli'"
1,0 3,1 4,0

# The history that it sees ends at the step.
$ flips k.db --sql "SELECT max(step) = 4 FROM changes"
1,0 4,1 5,0

# Mistakes.
$ irdb bisect k.db --sql "SELECT 1 FROM opz"
...no such table: opz...
...
[1]
$ irdb bisect k.db --sql "DELETE FROM ops"
...error: ...
...
[1]
$ irdb bisect k.db --sql "-- nothing"
...the query has no SELECT to go by
[1]
$ irdb bisect k.db 2>&1 | head -1
...give one of --sql QUERY, --grep PATTERN and --run COMMAND
$ irdb bisect k.db --run 'no-such-program {}'
...the command cannot be run on step 7 (sql): a program in it is not found (exit status 127)
...
[1]

# A command is searched with, and the same text is not tried twice.
$ flips k.db --run 'echo >> runs; grep -q "addi\|subi" {}'; wc -l < runs; rm runs
1,1 3,0
4
$ flips k.db --all --run 'echo >> runs; grep -q muli {}'; wc -l < runs
1,0 3,1 4,0 7,1
6
$ flips k.db --run '! grep -q andi {}'
...warning: the command succeeds at both ends, so there is nothing to search for; --all tries each step
1,1

# 125 is "can't tell". It matters only next to the flip, or at an end.
$ flips k.db --at 6 --run 'grep -q "andi\|muli" {} && exit 125; grep -q "addi\|subi" {}'
...warning: the answer is a range: it flips at one of the steps from 3 (sql) to 5 (sql)
1,1 3, 5,0
$ flips k.db --at 6 --run 'grep -q andi {} && exit 125; grep -q addi {}'
1,1 2,0
$ flips k.db --at 6 --run 'grep -q "addi\|xori" {} && exit 125; grep -q subi {}'
1, 2,1 3,0 6,
$ flips k.db --run 'exit 125'
1,

# A run that hangs doesn't hold.
$ flips k.db --at 3 --timeout 1 --run 'if grep -q muli {}; then sleep 60; fi'
...warning: the command timed out on step 3 (sql), ...
1,1 3,0

# A query sees an undo as a step, and a command never tries what was undone.
$ become divsi; irdb undo k.db > /dev/null; become remsi
$ flips k.db --sql "SELECT 1 FROM ops WHERE name = 'arith.divsi'"
1,0 8,1 9,0
$ flips k.db --all --run 'grep -q "divsi\|remsi" {}'
1,0 10,1

# Only the current session's line counts, however the sessions took turns.
$ irdb session k.db fork other --at 2 > /dev/null; become shli
$ flips k.db --sql "SELECT 1 FROM ops WHERE name IN ('arith.muli', 'arith.shli')"
1,0 12,1
$ flips k.db --run 'grep -q "muli\|shli" {}'
1,0 12,1
$ irdb session k.db switch main > /dev/null; become shli
$ flips k.db --sql "SELECT 1 FROM ops WHERE name IN ('arith.remsi', 'arith.shli')"
1,0 10,1

# With --unit a query sees no other, and the line starts at its import.
$ cp a.mlir b.mlir; irdb import k.db b.mlir; become addi
$ irdb sql k.db --write "UPDATE ops SET name = 'arith.subi' WHERE name = 'arith.addi' AND id > 4"
$ flips k.db --sql "SELECT 1 FROM ops WHERE name = 'arith.addi'"
1,1 2,0 15,1
$ flips k.db --unit b --sql "SELECT 1 FROM ops WHERE name = 'arith.addi'"
15,1 17,0
$ flips k.db --unit a --sql "SELECT 1 FROM ops WHERE name = 'arith.addi'"
1,1 2,0 16,1
$ flips k.db --unit b --sql 'SELECT (SELECT count(*) FROM uses) = 3 AND (SELECT count(*) FROM "values") = 2'
15,1
$ flips k.db --unit b --run 'grep -q addi {}'
15,1 17,0
$ irdb bisect k.db --run true
...there are several units; pick one with --unit: a.mlir, b.mlir
[1]

# There is no telling while the unit is gone, or before a handle is made.
$ irdb restore k.db 1 > /dev/null; irdb restore k.db 17 > /dev/null
$ flips k.db --unit b --all --run 'grep -q addi {}'
15,1 17,0 18, 19,0
$ irdb apply k.db --unit a -e '%adds = structured.match ops{["arith.addi"]} in %root' > /dev/null
$ flips k.db --sql "SELECT 1 FROM h_adds"
...warning: the query fails after step 19 (restore): no such table: h_adds...
1, 20,1
$ irdb check k.db
...
