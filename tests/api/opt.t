# Every designator of --verify-diagnostics.
$ cat > t.mlir <<'END'
> "a.b"() : () -> () // expected-remark {{here}}
> // expected-remark-re @below {{h{{[aeiou]}}re}}
> // expected-remark @+1 {{here}}
> "a.b"() : () -> ()
> "a.b"() : () -> ()
> // expected-remark @above {{here}}
> "a.b"() : () -> ()
> // expected-remark@-1{{here}}
> transform.sequence failures(propagate) {
> ^bb0(%root: !transform.any_op):
>   %all = structured.match ops{["a.b"]} in %root
>   debug.emit_remark_at %all, "here"
> }
> END
$ sed 3d t.mlir | irdb opt -transform-interpreter -verify-diagnostics > /dev/null

# As in MLIR, a diagnostic meets only the first expectation that it fits.
$ irdb opt t.mlir -transform-interpreter -verify-diagnostics > /dev/null
t.mlir:3:4: error: expected remark "here" was not produced
// expected-remark @+1 {{here}}
   ^
[1]
$ sed '3d; 1s/remark/error/; 6s/here/there/' t.mlir | irdb opt -transform-interpreter -verify-diagnostics > /dev/null
<stdin>:1:23: error: 'remark' diagnostic emitted when expecting a 'error'
"a.b"() : () -> () // expected-error {{here}}
                      ^
<stdin>:4:1: error: unexpected remark: here
"a.b"() : () -> ()
^
<stdin>:1:23: error: expected error "here" was not produced
"a.b"() : () -> () // expected-error {{here}}
                      ^
<stdin>:5:4: error: expected remark "there" was not produced
// expected-remark @above {{there}}
   ^
[1]
$ sed '3d; 6d' t.mlir | irdb opt -transform-interpreter -verify-diagnostics=only-expected > /dev/null

# A chunk that fails doesn't stop the next, and SQL sees one chunk alone.
$ cat > split.mlir <<'END'
> func.func @f() -> i32 {
>   return
> }
> // -----
> func.func private @g()
> // -----
> transform.sequence failures(propagate) {
> ^bb0(%root: !transform.any_op):
>   %n = sql.select "SELECT count(*) FROM symbols" : () -> !transform.param<i64>
>   debug.emit_param_as_remark %n
> }
> END
$ irdb opt split.mlir --split-input-file --transform-interpreter 2>&1 | grep -E ': (error|remark)|-----'
split.mlir:2:3: error: 'func.return' op has operands that don't match the result types of the enclosing function, () -> i32 [rule return_type, op 3]
// -----
split.mlir: error: could not find a nested named sequence with name: __transform_main
// -----
split.mlir:10:3: remark: 0 : i64

# --db keeps the history and the handles, and -o is written only on success.
$ irdb opt t.mlir --transform-interpreter --db t.db -o out.mlir 2> /dev/null && irdb handles t.db
%all  !transform.any_op  4 ops
$ irdb opt split.mlir -o never.mlir 2> /dev/null; ls *.mlir
out.mlir
split.mlir
t.mlir
$ irdb opt t.mlir --transform-interpreter=entry=x
irdb: error: --transform-interpreter takes entry-point=..., not 'entry=x'
usage: irdb opt [FILE] [OPTIONS]; see 'irdb opt --help'
[2]

# Lines may end in CR alone, as for mlir-opt.
$ printf 'func.func private @f()\r// -----\rfunc.func private @g()\r' > cr.mlir
$ irdb opt cr.mlir --split-input-file | cmp - <("$OPT" cr.mlir --split-input-file)

# A chunk finds no ids, steps or temp tables of the one before.
$ cat > own.mlir << 'END'
> module attributes {transform.with_named_sequence} {
>   transform.named_sequence @__transform_main(%root: !transform.any_op) {
>     sql.exec "CREATE TEMP TABLE mine (a); CREATE TEMP VIEW yours AS SELECT * FROM mine"
>     %n = sql.select "SELECT max(id) FROM ops UNION ALL SELECT max(step) FROM _imports" : () -> !transform.param<i64>
>     debug.emit_param_as_remark %n
>     transform.yield
>   }
> }
> END
$ (cat own.mlir; echo '// -----'; cat own.mlir) | irdb opt --split-input-file --transform-interpreter 2>&1 | grep -E ': (error|remark)'
<stdin>:5:5: remark: 6 : i64, 1 : i64
<stdin>:14:5: remark: 6 : i64, 1 : i64

# Passes and the script run in the order of their flags.
$ cat > order.mlir << 'END'
> func.func @f(%x: i32) -> i32 {
>   %a = arith.addi %x, %x : i32
>   %b = arith.addi %x, %x : i32
>   %c = arith.muli %a, %b : i32
>   return %c : i32
> }
> module attributes {transform.with_named_sequence} {
>   transform.named_sequence @count(%root: !transform.any_op {transform.readonly}) {
>     %adds = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
>     %n = transform.num_associations %adds : (!transform.any_op) -> !transform.param<i64>
>     transform.debug.emit_param_as_remark %n : !transform.param<i64>
>     transform.yield
>   }
> }
> END
$ export IRDB_OPT=$OPT; count=--transform-interpreter=entry-point=count
$ irdb opt order.mlir $count -pass-pipeline 'func.func(cse)' $count 2>&1 | grep -o 'remark: .*'
remark: 2 : i64
remark: 1 : i64
$ same() { irdb opt order.mlir "$@" | cmp - <("$OPT" order.mlir "$@"); }
$ same --canonicalize='max-iterations=2 top-down=false' --cse --convert-arith-to-llvm
$ same --pass-pipeline='builtin.module(func.func(cse),symbol-privatize)'
$ irdb opt order.mlir --cse --symbol-privatize --db order.db > /dev/null
$ irdb sql order.db --format csv "SELECT group_concat(name, ' ') AS steps FROM steps"
steps
import cse symbol-privatize

# A word that is close to one of irdb's flags is a typo, and mlir-opt's own flags are no passes.
$ irdb opt order.mlir --split-input-fil 2>&1 | head -1
irdb: error: unknown option '--split-input-fil'; did you mean '--split-input-file'?
$ irdb opt order.mlir --mlir-timing 2>&1 | head -1
irdb: error: unknown option '--mlir-timing'
$ irdb opt order.mlir --no-such-pass 2>&1 | grep -c "error: .*no-such-pass"
1
