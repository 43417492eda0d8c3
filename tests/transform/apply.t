# Handles across processes.
$ cat > k.mlir <<'END'
> func.func @f(%n: index, %x: i32) -> i32 {
>   %c0 = arith.constant 0 : index
>   %c1 = arith.constant 1 : index
>   %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %x) -> i32 {
>     %m = arith.muli %acc, %x : i32
>     %again = arith.muli %acc, %x : i32
>     %dead = arith.subi %acc, %x : i32
>     %a = arith.addi %m, %again : i32
>     scf.yield %a : i32
>   }
>   return %r : i32
> }
> END
$ irdb import k.db k.mlir
$ irdb apply k.db -e '%m = structured.match ops{["arith.muli", "arith.subi"]} in %root'
step 2 transform.structured.match: %m holds 3 ops
$ irdb apply k.db -e '%loop = get_parent_op %m {deduplicate}' -e '%v = get_result %m[0]' -e '%n = num_associations %m'
step 3 transform.get_parent_op: %loop holds 1 op
step 4 transform.get_result: %v holds 3 values
step 5 transform.num_associations: %n holds 1 param
$ irdb handles k.db
%loop  !transform.any_op      1 op
%m     !transform.any_op      3 ops
%n     !transform.param<i64>  1 param
%v     !transform.any_value   3 values
$ irdb handles k.db %v
%v  !transform.any_value  3 values
  value 8, result 0 of op 6: %m = arith.muli %acc, %x : i32  at k.mlir:5:10
  value 9, result 0 of op 7: %again = arith.muli %acc, %x : i32  at k.mlir:6:14
  value 10, result 0 of op 8: %dead = arith.subi %acc, %x : i32  at k.mlir:7:13
$ irdb sql k.db 'SELECT pos, name FROM h_m JOIN ops USING (id); SELECT value FROM h_n'
pos  name
---  ----------
  0  arith.muli
  1  arith.muli
  2  arith.subi

value
-----
    3

# A dry run and a failure leave no handle; --keep keeps what came before the failure.
$ irdb apply k.db --dry-run -e '%copy = merge_handles %m' -e 'apply_cse to %root'
step 6 transform.merge_handles: %copy holds 3 ops
step 7 transform.apply_cse: 2 erased, 1 modified
this was a dry run: nothing is kept
$ irdb apply k.db -e '%copy = merge_handles %m' -e '%p = get_producer_of_operand %m[1]'
<-e>:2:6: error: could not find a producer for operand number: 1 of %m = arith.muli %acc, %x : i32
%p = get_producer_of_operand %m[1]
     ^
k.mlir:5:10: note: target op
[1]
$ irdb handles k.db copy
irdb: error: the session has no handle %copy
[1]
$ irdb apply k.db --keep -e '%copy = merge_handles %m' -e 'foreach %m { ^bb0(%one: !transform.any_op):
>   annotate %one "lost"
>   match.operation_name %one ["arith.muli"] }'
<-e>:4:3: error: wrong operation name
  match.operation_name %one ["arith.muli"] }
  ^
step 7 transform.merge_handles: %copy holds 3 ops
[1]
$ irdb sql k.db "SELECT id, name, outcome FROM steps WHERE id > 5; SELECT count(*) AS lost FROM attrs WHERE name = 'lost'"
id  name                               outcome
--  ---------------------------------  -------
 6  transform.get_producer_of_operand  failed
 7  transform.merge_handles            ok
 8  transform.foreach                  failed

lost
----
   0

# Saved handles follow replaced ops and lose erased ones, also from inside a control op.
$ irdb apply k.db -e 'foreach %root { ^bb0(%all: !transform.any_op): apply_cse to %all }'
step 10 transform.foreach: 2 erased, 1 modified
$ irdb sql k.db 'SELECT * FROM h_copy; SELECT * FROM h_v'
pos  id
---  --
  0   6
  1   6

pos  id
---  --
  0   8
  1   8
$ irdb sql k.db --at 5 'SELECT * FROM h_m'
pos  id
---  --
  0   6
  1   7
  2   8

# A rolled-back alternative leaves the handles whole.
$ irdb apply k.db --dry-run -e '%f = sql.select "SELECT op FROM symbols"' -e '%g = alternatives %f -> !transform.any_op {
> ^bb0(%s: !transform.any_op):
>   sql.exec "UPDATE ops SET name = '"'arith.xori'"' WHERE name = '"'arith.muli'"'"
>   match.operation_empty %s
>   transform.yield %s : !transform.any_op }, {
> ^bb0(%s: !transform.any_op):
>   %found = structured.match ops{["arith.muli"]} in %s
>   transform.yield %found : !transform.any_op }'
step 11 transform.sql.select: %f holds 1 op
step 12 transform.alternatives: %g holds 1 op
this was a dry run: nothing is kept

# Groups, and names that SQL cannot tell apart.
$ irdb apply k.db --quiet -e '%u:2 = split_handle %m' -e '%M = cast %loop'
$ irdb apply k.db -e '%both = merge_handles %u#1, %u'
step 13 transform.merge_handles: %both holds 2 ops
$ irdb sql k.db "SELECT name, table_name FROM handles WHERE name GLOB '[uMm]*'; SELECT id FROM \"h_M~1\""
name  table_name
----  ----------
M     h_M~1
m     h_m~2
u#0   h_u#0
u#1   h_u#1

id
--
 5
$ irdb apply k.db --quiet -e '%u = merge_handles %m' && irdb handles k.db | grep %u
%u     !transform.any_op      2 ops

# Consuming reaches what is nested, and says which step did it.
$ irdb apply k.db -e 'test_consume_operand %loop'
step 15 transform.test_consume_operand
$ irdb handles k.db v
%v  !transform.any_value  invalidated by step 15 (transform.test_consume_operand) through op 5 (scf.for)
$ irdb apply k.db -e '%d = get_defining_op %v'
<-e>:1:6: error: op uses a handle invalidated by a previously executed transform op: %v was invalidated by step 15 (transform.test_consume_operand at <-e>:1:1)
%d = get_defining_op %v
     ^
k.mlir:4:8: note: ancestor payload op
[1]
$ irdb sql k.db 'SELECT count(*) FROM h_copy'
<sql>:1:1: error: %copy was invalidated by step 15 (transform.test_consume_operand)
SELECT count(*) FROM h_copy
^
[1]
$ irdb undo k.db > /dev/null && irdb apply k.db -e '%d = get_defining_op %v'
step 18 transform.get_defining_op: %d holds 2 ops

# SQL in scripts.
$ irdb apply k.db -e '%big = sql.select "WITH own AS (SELECT id FROM arg0) SELECT count(*) * value FROM own, arg1" (%u, %n) : (!transform.any_op, !transform.param<i64>) -> !transform.param<i32>' -e 'debug.emit_param_as_remark %big'
<-e>:2:1: remark: 6 : i32
debug.emit_param_as_remark %big
^
step 19 transform.sql.select: %big holds 1 param
step 20 transform.debug.emit_param_as_remark
$ irdb apply k.db -e '%none = sql.select "SELECT 999"'
<-e>:1:9: error: the result holds 999, which is not the id of an op
%none = sql.select "SELECT 999"
        ^
[1]
$ irdb apply k.db -e '%none = sql.select "SELECT id, name FROM ops"'
<-e>:1:9: error: 'transform.sql.select' op expects one SELECT, of one column
%none = sql.select "SELECT id, name FROM ops"
        ^
[1]
$ irdb apply k.db -e '%none = sql.select "DELETE FROM ops RETURNING id"'
<-e>:1:9: error: this SQL may only read, not change the IR
%none = sql.select "DELETE FROM ops RETURNING id"
        ^
[1]
$ irdb apply k.db -e 'sql.exec "DELETE FROM steps"'
<-e>:1:1: error: SQL can change only the IR: ops, "values", uses, attrs, symbols, regions, blocks and successors
sql.exec "DELETE FROM steps"
^
[1]
$ irdb apply k.db -e 'sql.exec "DELETE FROM ops WHERE id IN (SELECT id FROM arg0)" (%d)'
k.mlir:8:10: error: 'arith.addi' op uses a value that does not exist, as operand #0 [rule dangling_use, op 9]
k.mlir:8:10: error: 'arith.addi' op uses a value that does not exist, as operand #1 [rule dangling_use, op 9]
[1]
$ irdb apply k.db -e 'print %d {name = "twice"}' --quiet
[[[ IR printer: twice ]]]
%0 = arith.muli %acc, %x : i32
%0 = arith.muli %acc, %x : i32

# Entry points, libraries and an embedded script.
$ cat > library.mlir <<'END'
> module attributes {transform.with_named_sequence} {
>   transform.named_sequence @mark(%op: !transform.any_op {transform.readonly}) {
>     transform.annotate %op "marked" : !transform.any_op
>     transform.yield
>   }
> }
> END
$ cat > script.mlir <<'END'
> module attributes {transform.with_named_sequence} {
>   transform.named_sequence private @mark(!transform.any_op {transform.readonly})
>   transform.named_sequence @start(%top: !transform.any_op) {
>     transform.include @mark failures(propagate) (%top) : (!transform.any_op) -> ()
>     transform.yield
>   }
> }
> END
$ irdb apply k.db script.mlir
script.mlir:1:1: error: could not find a nested named sequence with name: __transform_main
module attributes {transform.with_named_sequence} {
^
[1]
$ irdb apply k.db script.mlir --entry-point start
script.mlir:4:5: error: 'transform.include' op unresolved external named sequence @mark
    transform.include @mark failures(propagate) (%top) : (!transform.any_op) -> ()
    ^
[1]
$ irdb apply k.db script.mlir --entry-point start --library library.mlir
step 29 transform.include: 1 modified
$ cp library.mlir copy.mlir && irdb apply k.db --library library.mlir --library copy.mlir --entry-point mark script.mlir
copy.mlir:2:3: error: doubly defined symbol @mark
  transform.named_sequence @mark(%op: !transform.any_op {transform.readonly}) {
  ^
library.mlir:2:3: note: previously defined here
  transform.named_sequence @mark(%op: !transform.any_op {transform.readonly}) {
  ^
[1]
$ irdb import e.db library.mlir && irdb apply e.db --entry-point mark
step 2 transform.annotate: 1 modified
$ irdb opt k.mlir -transform-preload-library=transform-library-paths=library.mlir -transform-interpreter=entry-point=mark | head -1
module attributes {marked} {

# With no opt tool, nothing runs and nothing is logged.
$ irdb apply e.db -e 'annotate %root "never"' -e '"transform.structured.vectorize"(%root) : (!transform.any_op) -> ()'
<-e>:2:1: error: 'transform.structured.vectorize' is not a native op, and there is no opt tool to run it: name one with --opt or IRDB_OPT
"transform.structured.vectorize"(%root) : (!transform.any_op) -> ()
^
[1]
$ irdb sql e.db 'SELECT count(*) AS steps FROM steps'
steps
-----
    2
$ irdb apply e.db script.mlir -e 'print'
irdb: error: give either a SCRIPT or -e, not both
usage: irdb apply DB [SCRIPT] [OPTIONS]; see 'irdb apply --help'
[2]
$ irdb check k.db
ok

# A value named %root hides the unit's root for the rest of its command, and is not saved.
$ irdb import r.db examples/kernel.mlir
$ irdb apply r.db -e '%root = structured.match ops{["scf.for"]} in %root' -e '%same = merge_handles %root'
step 2 transform.structured.match: %root holds 5 ops, and is not saved
step 3 transform.merge_handles: %same holds 5 ops
$ irdb apply r.db -e '%top = merge_handles %root'; irdb handles r.db
step 4 transform.merge_handles: %top holds 1 op
%same  !transform.any_op  5 ops
%top   !transform.any_op  1 op

# A file's name cannot speak to the terminal.
$ printf '"a.b"() : () -> () loc("\\1B[2J":1:1)' | irdb import c.db -
$ irdb apply c.db --quiet -e '%b = structured.match ops{["a.b"]} in %root'; irdb handles c.db b
%b  !transform.any_op  1 op
  op 2: "a.b"() : () -> ()  at \1B[2J:1:1
$ echo '%b = structured.match ops{["a.b"]} in %root' | irdb shell c.db | tail -1
  2  ?[2J:1:1  "a.b"() : () -> ()
$ irdb sql c.db "SELECT file, 'a' || char(0x202E) || 'b' AS turned FROM locations WHERE op = 2"
file     turned
-------  --------------
\x1B[2J  a\xE2\x80\xAEb

# Bare ops are the entry.
$ irdb apply e.db --quiet --entry-point mark -e '%all = structured.match in %root'
irdb: warning: the entry point @mark is not used, as there are bare ops to run
