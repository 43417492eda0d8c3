$ irdb import k.db examples/kernel.mlir
$ cat > s.mlir <<'END'
> module attributes {transform.with_named_sequence} {
>   transform.named_sequence @__transform_main(%root: !transform.any_op) {
>     %y = transform.tune.knob<"y"> options = [1, 2] -> !transform.param<i64>
>     %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
>     transform.annotate %f "x" = %x : !transform.any_op, !transform.param<i64>
>     transform.annotate %f "y" = %y : !transform.any_op, !transform.param<i64>
>     transform.yield
>   }
> }
> END

# `on SHELL` is a command that has the variant's $x and $y, and its $nth run.
$ on() { echo 'eval $(grep -o "[xy] = [0-9]* : i64" {} | sed "s/ = /=/; s/ :.*//"); echo $x,$y >> runs;
>   nth=$(grep -c "^$x,$y$" runs);' "$1"; }
$ fresh() { rm -f k.db runs; irdb import k.db examples/kernel.mlir; }
$ brief() { irdb tune "$@" --format tsv | tail -n +2 | cut -f1-5,8 | tr -d '"' | tr '\t' ' ' | sed 's/ *$//'; }

# Each combination is a fork, and the variants take turns.
$ irdb apply k.db --quiet -e 'annotate %root "kept"'; irdb apply k.db --quiet -e 'annotate %root "undone"'; irdb undo k.db
undid step 3 (transform.annotate)
$ irdb export k.db > before.mlir
$ measure=$(on 'echo same; echo "time: $((100 / x + 3 * y + nth * nth)) ms"')
$ irdb tune k.db s.mlir -p x=1,2 --run "$measure" --repeat 3
rank  params         median  spread  runs  session  step  note
----  -------------  ------  ------  ----  -------  ----  ------------------------
   1  {"x":2,"y":1}    57.0     8.0     3  tune-3     20
   2  {"x":2,"y":2}    60.0     8.0     3  tune-4     24  within noise of the best
   3  {"x":1,"y":1}   107.0     8.0     3  tune-1     10
   4  {"x":1,"y":2}   110.0     8.0     3  tune-2     14
$ paste -sd' ' runs
1,1 1,2 2,1 2,2 1,1 1,2 2,1 2,2 1,1 1,2 2,1 2,2
$ irdb sql k.db "SELECT name, count(*) AS n FROM steps WHERE session GLOB 'tune-*' GROUP BY 1"
name                        n
--------------------------  -
fork                        4
transform.annotate          6
transform.param.constant    2
transform.structured.match  1
transform.tune.knob         4
$ irdb export k.db | diff - before.mlir; irdb handles k.db; irdb redo k.db; irdb undo k.db
redid step 3 (transform.annotate)
undid step 3 (transform.annotate)
$ irdb check k.db
ok
$ python3 -c "
> import sqlite3
> for row in sqlite3.connect('k.db').execute('''SELECT session, step, params, value FROM measurements
>                                               WHERE params ->> 'x' = 2 AND params ->> 'y' = 1'''): print(row)"
('tune-3', 20, '{"x":2,"y":1}', 54.0)
('tune-3', 20, '{"x":2,"y":1}', 57.0)
('tune-3', 20, '{"x":2,"y":1}', 62.0)

# A variant is what `apply -p` gives.
$ irdb apply k.db s.mlir -p x=2 -p y=2 --fork plain --quiet
$ diff <(irdb export k.db --at plain) <(irdb export k.db --at tune-4)

# Only what is missing is run, whatever the order of the values.
$ brief k.db s.mlir -p y=2,1 -p x=4,2 --run "$measure" --repeat 4; tail -n +13 runs | sort | uniq -c
irdb: remark: 6 of the 16 runs were made earlier; --again starts over
1 {y:1,x:4} 34.5 15.0 4
2 {y:2,x:4} 37.5 15.0 4 within noise of the best
3 {x:2,y:1} 59.5 15.0 4
4 {x:2,y:2} 62.5 15.0 4
      1 2,1
      1 2,2
      4 4,1
      4 4,2
$ rm runs; brief k.db s.mlir -p y=1 -p x=2 --run "$measure" --again; cat runs
1 {y:1,x:2} 54.0  1
2,1

# Nothing is reused for another script, command or IR.
$ rm runs; sed 's/"x" = %x/"x" = %y/' s.mlir | sed 's/"y" = %y/"y" = %x/' > swapped.mlir
$ { brief k.db swapped.mlir -p y=1 -p x=2 --run "$measure"; brief k.db s.mlir -p y=1 -p x=2 --run "$measure;"
>   brief k.db s.mlir -p y=1 -p x=2 --run "$measure" --at 1; } > /dev/null; cat runs
1,2
2,1
2,1

# A variant that fails, hangs or prints something else does not win, and is not run again.
$ fresh; odd=$(on 'case $x in 1) echo oops >&2; exit 3;; 2) kill -SEGV $$;; 3) echo wrong; echo 1;;
>   4) echo nan;; 5) echo no measure;; *) echo right; echo $x;; esac')
$ brief k.db s.mlir -p x=1,2,3,4,5,6,7 -p y=1 --run "$odd" --repeat 2
irdb: warning: the command exits with status 3 on {"x":1,"y":1}
irdb: note: it said: oops
irdb: warning: the command crashed on {"x":2,"y":1}: Segmentation fault
irdb: warning: the measure is not a finite number on {"x":4,"y":1}
1 {x:6,y:1} 6.0 0.0 2
2 {x:7,y:1} 7.0 0.0 2
3 {x:3,y:1} 1.0 0.0 2 output differs
 {x:1,y:1}   0 failed: the command exits with status 3
 {x:2,y:1}   0 failed: the command crashed: Segmentation fault
 {x:4,y:1}   0 failed: the measure is not a finite number
 {x:5,y:1}   2 failed: the command printed no measure
$ rm runs; brief k.db s.mlir -p x=1,2,3,4,5,6,7 -p y=1 --run "$odd" --repeat 2 > /dev/null; test ! -e runs
irdb: remark: 11 of the 11 runs were made earlier; --again starts over
$ brief k.db s.mlir -p x=1,2 -p y=1 --run "$(on 'echo $x; echo $x')"
irdb: remark: one run of each says nothing about noise; --repeat N adds more
1 {x:1,y:1} 1.0  1 output differs
2 {x:2,y:1} 2.0  1 output differs
$ hangs=$(on '[ -e fixed ] || sleep 100; echo 1')
$ brief k.db s.mlir -p x=1 -p y=1 --run "$hangs" --timeout 0.2
irdb: warning: the command timed out on {"x":1,"y":1}, and was stopped after 0.2 s
irdb: error: every variant failed; --again tries them anew
 {x:1,y:1}   0 failed: the command timed out after 0.2 s
$ touch fixed; brief k.db s.mlir -p x=1 -p y=1 --run "$hangs"
1 {x:1,y:1} 1.0  1

# So with a script that fails. The steps before the failure are still shared.
$ fresh; sed 's/^ *transform.annotate %f "y".*/&\n%two = transform.param.constant 2 -> !transform.param<i64>\ntransform.match.param.cmpi ge %y, %two : !transform.param<i64>/' s.mlir > fails.mlir
$ brief k.db fails.mlir -p x=5 --run 'echo 1'
fails.mlir:8:1: warning: the script fails on {"x":5,"y":1}: expected parameter to be greater than or equal to 2, got 1
irdb: remark: one run of each says nothing about noise; --repeat N adds more
1 {x:5,y:2} 1.0  1
 {x:5,y:1}   0 failed: expected parameter to be greater than or equal to 2, got 1
$ irdb sql k.db --format csv "SELECT m.params, value, s.outcome, (SELECT count(*) FROM steps WHERE name GLOB '*.match') AS matches
>   FROM measurements AS m JOIN steps AS s ON s.id = m.step"
params,value,outcome,matches
"{""x"":5,""y"":1}",,failed,1
"{""x"":5,""y"":2}",1.0,ok,1

# The measure is the one number on the last line.
$ for line in '  12  ' 'took 1.5e-3s.' 'f32 8x8: -7\r' 'cycles=123456789012\n\n'; do
>   brief k.db s.mlir -p x=5 -p y=1 --run "printf '99\n$line'"; done
1 {x:5,y:1} 12.0  1
1 {x:5,y:1} 0.0015  1
1 {x:5,y:1} -7.0  1
1 {x:5,y:1} 123456789012.0  1
$ irdb tune k.db s.mlir -p x=5 -p y=1 --run 'echo 3 of 4' > /dev/null
irdb: remark: the measure is wall time in seconds, as the command's last line does not have exactly one number
$ irdb sql k.db --format csv "SELECT is_wall_time, value > 0 AS is_set FROM measurements WHERE command = 'echo 3 of 4'"
is_wall_time,is_set
1,1

# Ctrl-C keeps the runs that have ended. A command may write to the database.
$ fresh; stops=$(on 'if [ $x$y = 21 ] && [ $nth = 1 ]; then kill -INT $PPID; sleep 100; fi
>   irdb session k.db fork s$x$y > /dev/null && irdb session k.db switch main > /dev/null && echo $x$y')
$ python3 -c "import signal, subprocess, sys; signal.signal(2, signal.SIG_DFL); subprocess.run(sys.argv[1:])" \
>   irdb tune k.db s.mlir -p x=1,2 --run "$stops"
irdb: error: interrupted
irdb: note: what was measured is kept, and the same command goes on from here
$ brief k.db s.mlir -p x=1,2 --run "$stops"; paste -sd' ' runs
irdb: remark: 2 of the 4 runs were made earlier; --again starts over
irdb: remark: one run of each says nothing about noise; --repeat N adds more
1 {x:1,y:1} 11.0  1
2 {x:1,y:2} 12.0  1
3 {x:2,y:1} 21.0  1
4 {x:2,y:2} 22.0  1
1,1 1,2 2,1 2,1 2,2

# Runs overlap only with --jobs.
$ brief k.db s.mlir -p x=1,2 --run 'mkdir alone && sleep 0.02 && rmdir alone && echo 1' 2> /dev/null | cut -d' ' -f1 | paste -sd' '
1 2 3 4
$ brief k.db s.mlir -p x=1 --jobs 2 --timeout 60 --run "$(on 'touch here$y; until [ -e here$((3 - y)) ]; do sleep 0.01; done; echo $y')"
irdb: remark: one run of each says nothing about noise; --repeat N adds more
1 {x:1,y:1} 1.0  1
2 {x:1,y:2} 2.0  1

# A search finds the bottom of a bowl with 30 of 256 variants, and the same way each time.
$ sed 's/\[1, 2\]/['"$(seq -s, 16)"']/' s.mlir > wide.mlir; bowl=$(on 'echo $(((x - 12) * (x - 12) + (y - 5) * (y - 5)))')
$ fresh; brief k.db wide.mlir -p x=$(seq -s, 16) --budget 30 --run "$bowl" 2> /dev/null | sed -n 1p; sort -u runs | wc -l
1 {x:12,y:5} 0.0  1
30
$ brief k.db wide.mlir -p x=$(seq -s, 16) --budget 30 --run "$bowl" 2>&1 | grep earlier
irdb: remark: 30 of the 30 runs were made earlier; --again starts over

# Values need not be numbers.
$ sed 's/%x : \(.*\), .*/%x : \1, !transform.any_param/' s.mlir > any.mlir
$ brief k.db any.mlir -p y=1 -p 'x=[1, 2], "a,b",word,affine_map<(a, b) -> (b)>' --run 'grep -o " x = .*\|{x = .*" {} | wc -c' 2> /dev/null
1 {y:1,x:affine_map<(a, b) -> (b)>} 52.0  1
2 {y:1,x:a,b} 54.0  1
3 {y:1,x:[1,2]} 56.0  1
4 {y:1,x:word} 56.0  1

# Mistakes change nothing.
$ fresh; cp k.db same.db; try() { irdb tune k.db "$@" 2>&1 | head -1; }
$ try s.mlir -p x=1
irdb: error: say how to measure a variant with --run
$ try s.mlir -p x --run true
irdb: error: -p takes NAME=V1,V2,..., not 'x'
$ try s.mlir -p x=1,,2 --run true
irdb: error: the param 'x' has an empty value, in '1,,2'
$ try s.mlir -p x=1,1 --run true
irdb: error: the param 'x' has the value 1 twice
$ try s.mlir -p x=1 -p x=2 --run true
irdb: error: the param 'x' is given twice; list its values with commas
$ try s.mlir -p x=1,2,wide --run true
s.mlir:5:33: error: use of value '%x' expects different type than prior uses: '!transform.param<i64>' vs '!transform.any_param'
$ try s.mlir -p x=1 -p y=1,3 --run true
s.mlir:3:10: error: the knob "y" cannot be 3 : i64: its options are [1, 2]
$ try s.mlir -p x=1 -p z=1 --run true
irdb: error: the script has no param %z
$ try s.mlir --run true
s.mlir:5:33: error: use of undeclared SSA value name
$ try s.mlir -p x=1 --run ' '
irdb: error: the command to run is empty
$ try s.mlir -p x=1 --run true --repeat 0
irdb: error: --repeat takes a whole number above 0, not '0'
$ try s.mlir -p x=1 --run true --unit other
irdb: error: no unit is named 'other'; the units are: examples/kernel.mlir
$ try - -p x=1 --run true
irdb: error: the script must be a regular file, as it is read for each variant
$ try wide.mlir -p x=$(seq -s, 700) --run true
irdb: error: there are more variants than the limit of 10000; --budget N searches among them
$ sed 's/%x/%y/; s/> options/> = 1 from options/' s.mlir > settled.mlir; try settled.mlir --run true
irdb: error: there is nothing to tune: 'settled.mlir' has no transform.tune.knob that is still open, and there is no -p NAME=V1,V2
$ sed 's/\[1, 2\]/"any"/' s.mlir > open.mlir; try open.mlir -p x=1 --run true
open.mlir:3:10: error: the knob "y" does not list its options; give them with -p y=V1,V2
$ cmp k.db same.db
$ try s.mlir -p x=1 --run ./missing; irdb sql k.db --format csv 'SELECT count(*) AS n FROM measurements'
irdb: error: the command cannot be run on {"x":1,"y":1}: a program in it is not found (exit status 127)
n
0

# A knob that is still open, or is set to what it can't be, stops `apply`.
$ irdb apply k.db s.mlir -p x=1 2>&1 | head -1
s.mlir:3:10: error: non-deterministic choice "y" is only resolved through providing a `selected` attr; give one with -p y=VALUE, or try each with `irdb tune`
$ sed 's/= 1 from/= 3 from/' settled.mlir > wrong.mlir; irdb apply k.db wrong.mlir 2>&1 | head -1
wrong.mlir:3:10: error: 'transform.tune.knob' op provided `selected` attribute is not an element of `options` array of attributes
