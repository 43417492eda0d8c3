# `log --script` replays a session, in irdb and in mlir-opt.
$ cat > k.mlir <<'END'
> func.func @f(%n: index, %x: i32) -> i32 {
>   %c0 = arith.constant 0 : index
>   %c1 = arith.constant 1 : index
>   %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %x) -> i32 {
>     %m = arith.muli %acc, %x : i32
>     %again = arith.muli %acc, %x : i32
>     %a = arith.addi %m, %again : i32
>     scf.yield %a : i32
>   }
>   return %r : i32
> }
> module @inner {
>   func.func @g(%x: i32) -> (i32, i32) {
>     %a = arith.subi %x, %x : i32
>     %b = arith.subi %x, %x : i32
>     return %a, %b : i32, i32
>   }
> }
> END
$ cat > same.sh <<'END'
> set -e
> rm -f again.db
> irdb log k.db --script > replay.mlir
> irdb import again.db k.mlir
> irdb apply again.db replay.mlir --quiet --opt "$OPT"
> diff <(irdb export again.db) <(irdb export k.db)
> if [ "$1" ]; then
>   "$OPT" k.mlir --transform-preload-library=transform-library-paths=replay.mlir \
>     --transform-interpreter | diff -B - <(irdb export k.db)
> fi
> echo same
> END
$ irdb import k.db k.mlir
$ bash same.sh in-mlir-opt-too
same

# Names of handles and of sequences are defined again, and an undone step is left out.
$ irdb apply k.db --quiet -e '%m = structured.match ops{["arith.muli"]} in %root' -e '%u:2 = split_handle %m'
$ irdb apply k.db --quiet -e 'named_sequence @go(%o: !transform.any_op {transform.readonly}) {
>   transform.annotate %o "first"
>   transform.yield }' -e 'include @go failures(propagate) (%u#1)'
$ irdb apply k.db --quiet -e 'annotate %m "undone"' && irdb undo k.db > /dev/null
$ irdb apply k.db --quiet -e 'named_sequence @go(%o: !transform.any_op {transform.readonly}) {
>   transform.annotate %o "second"
>   transform.yield }' -e '%m = structured.match ops{["arith.addi"]} in %root' -e 'include @go failures(propagate) (%m)'
$ irdb apply k.db --quiet -e 'foreach %m { ^bb0(%u: !transform.any_op): annotate %u "each" }'
$ irdb log k.db --script
module attributes {transform.with_named_sequence} {
  transform.named_sequence @go(%o: !transform.any_op {transform.readonly}) {
    transform.annotate %o "first" : !transform.any_op
    transform.yield
  }
  transform.named_sequence @go_10(%o: !transform.any_op {transform.readonly}) {
    transform.annotate %o "second" : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %m_1 = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    %u:2 = transform.split_handle %m_1 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.include @go failures(propagate) (%u#1) : (!transform.any_op) -> ()
    %m = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.include @go_10 failures(propagate) (%m) : (!transform.any_op) -> ()
    transform.foreach %m : !transform.any_op {
    ^bb0(%u_1: !transform.any_op):
      transform.annotate %u_1 "each" : !transform.any_op
    }
    transform.yield
  }
}
$ bash same.sh in-mlir-opt-too
same

# A nested pass leaves the inner module alone, and handles outlive passes.
$ irdb pass k.db 'func.func(cse)' --opt "$OPT" > /dev/null
$ irdb pass k.db 'loop-invariant-code-motion,canonicalize{max-iterations=3 top-down=true}' --opt "$OPT" > /dev/null
$ irdb apply k.db --quiet -e 'annotate %m "after"'
$ bash same.sh in-mlir-opt-too
same

# Each command has a fresh %root, whatever the last one did with it or called it.
$ cat > old.mlir <<'END'
> transform.sequence failures(suppress) {
> ^bb0(%top: !pdl.operation):
>   %root = transform.structured.match ops{["scf.for"]} in %top : (!pdl.operation) -> !pdl.operation
>   %none = transform.get_producer_of_operand %root[9] : (!pdl.operation) -> !pdl.operation
>   transform.annotate %root "old" : !pdl.operation
>   transform.test_consume_operand %top : !pdl.operation
> }
> END
$ irdb apply k.db old.mlir --quiet
$ irdb apply k.db --quiet -e '%0 = structured.match ops{["func.return"]} in %root' -e 'annotate %0 "fresh"'
$ bash same.sh in-mlir-opt-too
same

# SQL keeps its parameters and its handles.
$ irdb sql k.db --write -p v=7 "INSERT INTO attrs (op, name, text) SELECT id, 'q', :v FROM h_0"
$ bash same.sh
same
$ grep sql.exec replay.mlir
    transform.sql.exec "INSERT INTO attrs (op, name, text) SELECT id, 'q', 7 FROM h_0" (%0) {tables = ["h_0"]} : !transform.any_op

# A fork replays its own line.
$ irdb session k.db fork other --at 3 > /dev/null
$ irdb apply k.db --quiet -e 'annotate %u "forked"'
$ bash same.sh in-mlir-opt-too
same

# What no script can stand for is refused.
$ irdb apply k.db --quiet -e 'foreach %m { ^bb0(%one: !transform.any_op): annotate %one "half" }'
$ irdb restore k.db "$(irdb sql k.db --format csv "SELECT max(id) FROM steps WHERE name = 'transform.annotate'" | tail -1 | tr -d '\r')" > /dev/null
$ irdb log k.db --script
irdb: error: no script can replay the session: it leaves a control op halfway, after step 27
[1]
