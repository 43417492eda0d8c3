# The slips of a first session each get a message that names the way out.
$ irdb import k.db examples/kernel.mlir
$ irdb apply k.db --quiet -e '%loops = structured.match ops{["scf.for"]} in %root'
$ irdb import examples/kernel.mlir k.db
irdb: error: 'examples/kernel.mlir' is not an irdb database
irdb: note: the database comes first; 'irdb import DB FILE' makes one
[1]
$ irdb apply k.db '%all = structured.match in %root'
irdb: error: SCRIPT is a file; transform ops go after -e
usage: irdb apply DB [SCRIPT] [OPTIONS]; see 'irdb apply --help'
[2]

# Mistyped handles, attributes and functions.
$ irdb apply k.db -e 'annotate %loop "hot"'
<-e>:1:10: error: use of undeclared SSA value name; did you mean %loops?
annotate %loop "hot"
         ^
[1]
$ irdb apply k.db -e 'annotate %loosp "hot" : !transform.any_op'
<-e>:1:10: error: use of undeclared SSA value name; did you mean %loops?
annotate %loosp "hot" : !transform.any_op
         ^
[1]
$ irdb handles k.db loop
irdb: error: the session has no handle %loop; did you mean %loops?
[1]
$ irdb apply k.db --dry-run --quiet -e '%f = get_parent_op %loops {opname = "func.func"}'
<-e>:1:6: warning: 'transform.get_parent_op' op ignores the attribute 'opname'; did you mean 'op_name'?
%f = get_parent_op %loops {opname = "func.func"}
     ^
$ irdb query k.db loop-nests -p function=@dens
irdb: error: there is no function '@dens'
[1]

# SQL as other programs take it.
$ irdb sql k.db 'SELECT id FROM ops WHERE name = "scf.for"'
<sql>:1:33: error: no such column: scf.for; a string needs single quotes
SELECT id FROM ops WHERE name = "scf.for"
                                ^
[1]
$ irdb sql k.db 'SELECT id FROM values'
<sql>:1:16: error: near "values": syntax error; the table needs double quotes, "values", and the view vals needs none
SELECT id FROM values
               ^
[1]
$ irdb sql k.db 'SELECT id FROM %loops'
<sql>:1:16: error: near "%": syntax error; in SQL the handle %NAME is the table h_NAME
SELECT id FROM %loops
               ^
[1]
$ irdb sql k.db .tables
<sql>:1:1: error: near ".": syntax error; dot commands belong to `irdb shell`
.tables
^
[1]

# A function's error points at its statement.
$ irdb sql k.db --write $'UPDATE ops SET name = name WHERE 0;\nSELECT ir_erase(1000)'
<sql>:2:1: error: there is no op 1000
SELECT ir_erase(1000)
^
[1]

# A script that leaves out a change is no replay.
$ irdb import k.db examples/dense.mlir
$ irdb apply k.db --unit dense --quiet -e 'annotate %loops "hot"'
$ irdb log k.db --script --unit kernel
irdb: error: no script can replay step 5: it changed this unit while it ran on another
[1]

# Blame cannot account for another client's edit.
$ sqlite3 k.db "UPDATE ops SET name = 'arith.subf' WHERE name = 'arith.mulf'"
$ irdb blame k.db --unit kernel > /dev/null
irdb: warning: another SQLite client has edited 'k.db' since its last step; `irdb check` verifies that edit

# The opt tool knows nothing of irdb's short forms.
$ irdb apply k.db --unit kernel --opt "$OPT" -e 'loop.unrol %loops {factor = 2}'
<-e>:1:1: error: custom op 'transform.loop.unrol' is unknown
loop.unrol %loops {factor = 2}
^
irdb: note: reported by the opt tool 'mlir-opt-22'
irdb: note: did you mean 'loop.unroll'?
[1]
$ irdb apply k.db --unit kernel --opt "$OPT" -e '%a, %b = structured.tile_using_for %loops tile_sizes [4]'
<-e>:1:57: error: expected ':'
%a, %b = structured.tile_using_for %loops tile_sizes [4]
                                                        ^
irdb: note: reported by the opt tool 'mlir-opt-22'
irdb: note: 'structured.tile_using_for' is not a native op, so it needs its type signature
[1]
$ irdb apply k.db --unit kernel --opt "$OPT" -e 'structured.vectorize %loops : !transform.op<"scf.for">'
<-e>:1:22: error: '%loops#0' has type '!transform.any_op', but is used with type '!transform.op<"scf.for">'
...
[1]

# Words alone at the shell.
$ irdb import s.db examples/kernel.mlir; irdb apply s.db --quiet -e '%m = structured.match ops{["arith.mulf"]} in %root'
$ printf '%s\n' %m quit 'SELECT 1;' | irdb shell s.db
%m  !transform.any_op  1 op
  op 15: %term = arith.mulf %x, %w : f32  at examples/kernel.mlir:16:17
$ echo help | irdb shell s.db | grep -c '^.undo'
1
