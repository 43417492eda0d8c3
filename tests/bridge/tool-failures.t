# Which program is the opt tool, and what happens when it misbehaves.
$ mkdir tmp bin && export TMPDIR=$PWD/tmp
$ mock() { printf '#!/bin/sh\n[ "$1" = --version ] && exec echo "Mock version 1.5"\n%s\n' "$2" > "bin/$1"; chmod +x "bin/$1"; }
$ irdb import k.db examples/kernel.mlir && irdb export k.db --locations > before.mlir
$ irdb pass k.db cse
irdb: error: passes run in an opt tool, and there is none; name one with --opt or IRDB_OPT
[1]
$ irdb pass k.db cse --opt no-such-opt
irdb: error: cannot run the opt tool 'no-such-opt': No such file or directory
[1]
$ irdb pass k.db cse --opt ''
irdb: error: the name of the opt tool is empty; give a program, or 'none'
[2]

# No shell sees the name.
$ irdb pass k.db cse --opt 'true; touch made'; ls made
irdb: error: cannot run the opt tool 'true; touch made': No such file or directory
ls: cannot access 'made': No such file or directory
[2]

# It starts only when it is needed.
$ mock spy 'touch started; exit 1'
$ irdb import --opt bin/spy native.db examples/kernel.mlir && irdb apply --opt bin/spy native.db -e '%f = structured.match ops{["func.func"]} in %root' > /dev/null
$ ls started
ls: cannot access 'started': No such file or directory
[2]

# The default is mlir-opt, or else the newest mlir-opt-NN; --opt wins over IRDB_OPT.
$ for name in mlir-opt-9 mlir-opt-21 mlir-opt-99.bak; do mock $name 'exit 3'; done
$ IRDB_OPT= PATH=$PWD/bin $IRDB pass k.db cse
irdb: error: the opt tool 'mlir-opt-21' failed with exit status 3
[1]
$ mock mlir-opt 'echo "no such flag" >&2; exit 3'
$ IRDB_OPT= PATH=$PWD/bin $IRDB pass k.db cse
irdb: error: the opt tool 'mlir-opt' failed with exit status 3
irdb: note: no such flag
[1]
$ IRDB_OPT=bin/mlir-opt irdb pass k.db cse --opt bin/mlir-opt-9
irdb: error: the opt tool 'mlir-opt-9' failed with exit status 3
[1]

# Output that is missing or is not IR is never taken for an empty module.
$ mock silent 'exit 0'
$ irdb pass k.db cse --opt bin/silent
irdb: error: the opt tool 'silent' succeeded, but wrote no module in generic form
[1]
$ mock garbage 'echo "\"builtin.module\"() ({ ?" > "$3"'
$ irdb pass k.db cse --opt bin/garbage 2>&1 | sed 's|.*output.mlir|output.mlir|'
output.mlir:1:23: error: expected operation name in quotes
"builtin.module"() ({ ?
                      ^
irdb: note: this is in the text that the opt tool 'garbage' wrote
$ mock wrong-ir 'echo "\"builtin.module\"() ({ ^bb0: }) : () -> ()" > "$3"'
$ irdb apply k.db --opt bin/wrong-ir -e '"transform.structured.vectorize"(%root) : (!transform.any_op) -> ()'
<-e>:1:1: error: the opt tool 'wrong-ir' did not say what this op does to its handles
"transform.structured.vectorize"(%root) : (!transform.any_op) -> ()
^
[1]
$ ls tmp

# A crash in the second pass takes back the first, and leaves a reproducer.
$ mock crashing "case \"\$*\" in *inline*) echo 'Assertion failed' >&2; kill -ABRT \$\$;; esac; exec $OPT \"\$@\""
$ irdb pass k.db loop-invariant-code-motion,canonicalize,inline --opt bin/crashing 2>&1 | sed 's|sh .*/run.sh|sh run.sh|'
irdb: error: the opt tool 'crashing' crashed: Aborted
irdb: note: it said: Assertion failed
irdb: note: its input and command are saved; to reproduce: sh run.sh
$ grep -c '"func.func"' tmp/*/input.mlir; sh tmp/*/run.sh 2>&1 | head -1
2
Assertion failed
$ rm -r tmp/*

# An interrupt stops the tool, and what the tool started.
$ mock hanging 'sleep 60 & echo $! > sleeper; kill -INT $PPID; wait'
$ (irdb pass k.db cse --opt bin/hanging 2>&1 || true) | sed 's|sh .*/run.sh|sh run.sh|'
irdb: error: interrupted; the opt tool 'hanging' was stopped
irdb: note: its input and command are saved; to reproduce: sh run.sh
$ for try in $(seq 100); do ps -o stat= -p "$(cat sleeper)" | grep -qv Z || break; sleep 0.1; done; [ "$try" -lt 100 ] && echo stopped
stopped
$ ls tmp/*/run.sh | wc -l
1

$ irdb export k.db --locations | cmp - before.mlir && irdb check k.db
ok
$ irdb sql k.db --format csv "SELECT name, engine, outcome FROM steps WHERE engine GLOB 'crashing*' OR engine GLOB 'hanging*'"
name,engine,outcome
inline,crashing 1.5,failed
cse,hanging 1.5,failed

# A tool with no Transform interpreter leaves native ops to irdb, and is named as the cause for others.
$ printf '#!/bin/sh\nfor a; do case $a in --transform-*) echo "Unknown command line argument '"'\$a'"'." >&2; exit 1;; esac; done\nexec "$OPT" "$@"\n' > plain-opt; chmod +x plain-opt
$ cat > twice.mlir <<'END'
> func.func @f(%x: i32) -> i32 {
>   %a = arith.muli %x, %x {group = distinct[0]<>} : i32
>   %b = arith.muli %x, %x {group = distinct[0]<>} : i32
>   "other.use"(%a, %b) {bytes = "\80\FF"} : (i32, i32) -> ()
>   return %a : i32
> }
> END
$ irdb import t.db twice.mlir --opt none
$ irdb apply t.db -e 'apply_cse to %root' --opt ./plain-opt
<-e>:1:1: warning: irdb runs this op itself, as the opt tool 'plain-opt' cannot: it has no Transform interpreter
apply_cse to %root
^
step 2 transform.apply_cse: ...1 erased...
$ irdb sql t.db --format tsv "SELECT engine FROM steps WHERE id = 2"
engine
sql
$ irdb apply t.db -e '"transform.apply_registered_pass"(%root) <{pass_name = "cse"}> : (!transform.any_op) -> !transform.any_op' --opt ./plain-opt 2>&1 | head -1
<-e>:1:1: error: 'transform.apply_registered_pass' is not a native op, and the opt tool 'plain-opt' has no Transform interpreter

# A parent that ignores SIGCHLD does not hide how the tool ended.
$ (trap '' CHLD; irdb pass t.db cse --opt "$OPT" && ! irdb pass t.db no-such-pass --opt "$OPT" 2> /dev/null)

# Each script's distinct attributes are its own, and a string that is not UTF-8 is a blob.
$ for name in second third; do irdb apply t.db --quiet -e '%p = param.constant distinct[0]<> -> !transform.any_param' -e '%m = structured.match ops{["arith.muli"]} in %root' -e "annotate %m \"$name\" = %p : !transform.any_op, !transform.any_param"; done
$ irdb sql t.db --format tsv "SELECT count(DISTINCT text) AS n, (SELECT typeof(value) || ' ' || hex(value) FROM attrs WHERE name = 'bytes') AS bytes FROM attrs WHERE text LIKE 'distinct%'"
n	bytes
3	blob 80FF

# Output that cannot be written fails a command before it commits; a summary comes after.
$ irdb apply t.db -e 'annotate %root "test.lost"' -e 'print %root' > /dev/full 2> /dev/null || irdb export t.db | grep -c test.lost
0
[1]
$ irdb undo t.db > /dev/full && irdb export t.db | grep -c third
irdb: warning: the command succeeded, but its summary is lost: No space left on device
0
[1]

# Another tool than the one that read the IR is pointed out.
$ echo 'func.func @f(%s: tensor<?xindex>) { %r = shape.rank %s : tensor<?xindex> -> index
> return }' | irdb import r.db - --opt ./plain-opt
$ irdb pass r.db cse --opt ./plain-opt
$ irdb pass r.db cse --opt "$OPT"
irdb: warning: the opt tool is 'mlir-opt-22 ...', but this IR was read by 'plain-opt ...'; name that one with --opt if this one lacks its dialects
