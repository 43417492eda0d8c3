# One process of the opt tool runs the ops of a script, and gives what a process for each op gives.
$ mkdir 'tmp dir' && export TMPDIR="$PWD/tmp dir" T='!transform.any_op'
$ tool() { mkdir $1; printf '#!/bin/sh\necho >> "$0.starts"\n%s\nexec "$OPT" "$@"\n' "$2" > $1/opt; chmod +x $1/opt; }
$ starts() { wc -l < $1/opt.starts | tr -d ' '; rm $1/opt.starts; }
$ tool together ''
$ tool apart 'case "$*" in *__irdb_turn*) exit 1;; esac'
$ cat > in.mlir <<'END'
> module @named {
>   module @inner { func.func private @unused() }
>   func.func @f(%m: memref<8x8xf32>, %t: tensor<8x8xf32>) -> tensor<8x8xf32> {
>     linalg.copy ins(%m : memref<8x8xf32>) outs(%m : memref<8x8xf32>)
>     %r = linalg.matmul ins(%t, %t : tensor<8x8xf32>, tensor<8x8xf32>) outs(%t : tensor<8x8xf32>) -> tensor<8x8xf32>
>     return %r : tensor<8x8xf32>
>   }
>   func.func @g(%m: memref<8x8xf32>, %x: i32) -> i32 {
>     %zero = arith.constant 0 : i32
>     %same = arith.addi %x, %zero : i32
>     linalg.copy ins(%m : memref<8x8xf32>) outs(%m : memref<8x8xf32>)
>     return %same : i32
>   }
> }
> END
$ irdb import start.db in.mlir
$ irdb apply start.db --quiet -e '%saved = structured.match ops{["func.return", "arith.addi"]} in %root' -e '%values = get_operand %saved[0]'
$ record() {
>   cp start.db $1.db; irdb apply $1.db --opt $1/opt "${@:2}" 2>&1
>   irdb export $1.db --locations; irdb check $1.db
>   irdb sql $1.db "SELECT id, name, parent, block FROM ops ORDER BY pre; SELECT * FROM lineage ORDER BY 1, 2, 3;
>     SELECT name, outcome, engine, ops_created, ops_erased, ops_modified, ops_moved FROM steps;
>     SELECT * FROM _changes; SELECT * FROM handles; SELECT * FROM _handle_lists"
> }
$ both() { record together "$@" > together.txt; record apart "$@" | diff - together.txt; }

# Native ops between them, a loop, a param, a remark, excerpts, and a pass on the whole unit.
$ cat > script.mlir <<'END'
> !op = !transform.any_op
> module attributes {transform.with_named_sequence} {
>   transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
>     %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
>     %rank = transform.match.structured %matmul : (!op) -> !transform.param<i64> {
>     ^bb0(%op: !op):
>       %r = transform.match.structured.rank %op : (!op) -> !transform.param<i64>
>       transform.debug.emit_remark_at %op, "ranked" : !op
>       transform.match.structured.yield %r : !transform.param<i64>
>     }
>     %tile, %loop = transform.structured.tile_using_for %matmul tile_sizes [%rank]
>         : (!op, !transform.param<i64>) -> (!op, !op)
>     transform.loop.unroll %loop {factor = 2} : !op
>     %copies = transform.structured.match ops{["linalg.copy"]} in %root : (!op) -> !op
>     transform.foreach %copies : !op {
>     ^bb0(%copy: !op):
>       %generic = transform.structured.generalize %copy : (!op) -> !op
>     }
>     transform.apply_patterns to %root { transform.apply_patterns.canonicalization } : !op
>     %inner = transform.structured.match attributes {sym_name = "inner"} in %root : (!op) -> !op
>     %less = transform.apply_registered_pass "symbol-dce" to %inner : (!op) -> !op
>     transform.yield
>   }
> }
> END
$ both script.mlir; grep -E 'remark:|error:|@unused|^ok' together.txt
in.mlir:5:10: remark: ranked
ok

# Three starts are to read the script, to verify it, and for the version. A tool that cannot stay is
# asked only once.
$ starts together; starts apart
4
11

# A failure, silenced or not, is left to a process of its own, and the ops after it share a new one.
$ cat > failing.mlir <<'END'
> !op = !transform.any_op
> transform.sequence failures(propagate) {
> ^bb0(%root: !op):
>   %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
>   transform.sequence %root : !op failures(suppress) {
>   ^bb0(%top: !op):
>     %zero = transform.structured.match ops{["arith.constant"]} in %top : (!op) -> !op
>     %none = transform.structured.generalize %zero : (!op) -> !op
>   }
>   transform.apply_patterns to %f { transform.apply_patterns.canonicalization } : !op
>   %wrong = transform.structured.generalize %f : (!op) -> !op
> }
> END
$ both failing.mlir; grep -m1 error: together.txt
failing.mlir:11:12: error: transform applied to the wrong op kind

# The whole example schedule takes one process, and gives what one run of the tool gives.
$ rm */opt.starts; irdb import dense.db examples/dense.mlir
$ irdb apply dense.db examples/dense-schedule.mlir --quiet --opt together/opt; starts together
4
$ $OPT examples/dense.mlir --transform-preload-library=transform-library-paths=examples/dense-schedule.mlir --transform-interpreter > expected.mlir
$ irdb export dense.db | $OPT | diff - expected.mlir && irdb check dense.db
ok

# A turn is sent only its function, of a unit that is too large for one. A process makes 32
# turns, and reading this script takes two starts.
$ for i in $(seq 600); do echo "func.func @f$i(%m: memref<4xf32>) {
>   linalg.copy ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
>   return }"; done | irdb import many.db -
$ cat > each.mlir <<'END'
> !op = !transform.any_op
> module attributes {transform.with_named_sequence} {
>   transform.named_sequence @is_linalg(%candidate: !op {transform.readonly}) -> !op {
>     transform.match.structured %candidate : !op {
>     ^bb0(%op: !op):
>       transform.match.structured.yield
>     }
>     transform.yield %candidate : !op
>   }
>   transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
>     %some = transform.sql.select "SELECT id FROM ops WHERE name = 'func.func' LIMIT 34" : () -> !op
>     %found = transform.collect_matching @is_linalg in %some : (!op) -> !op
>     transform.yield
>   }
> }
> END
$ irdb apply many.db each.mlir --opt together/opt | tail -1; starts together
step 3 transform.collect_matching: %found holds 34 ops
6
$ ls "$TMPDIR"

# An op sees nothing around the root.
$ echo 'module @named { func.func nested @unused() }' | irdb import nested.db -
$ twice() { irdb apply "$@" --quiet -e "%a = \"transform.apply_registered_pass\"(%root) <{pass_name = \"symbol-dce\"}> : ($T) -> $T" -e "%b = \"transform.apply_registered_pass\"(%a) <{pass_name = \"cse\"}> : ($T) -> $T"; }
$ twice nested.db --opt "$OPT"; irdb export nested.db | grep -c unused
0
[1]

# The reproducer of an interrupt is that of one op.
$ tool interrupting 'case "$*" in *__irdb_turn*) kill -INT $PPID; exec sleep 60;; esac'
$ (twice start.db --opt interrupting/opt 2>&1 || true) | grep ^irdb:
irdb: note: its input and command are saved; to reproduce: sh .../run.sh
$ ls "$TMPDIR" | wc -l; grep -c __irdb_main "$TMPDIR"/*/run.sh
1
1

# The tool does not outlive an irdb that is killed.
$ tool killing 'case "$*" in *__irdb_turn*) echo $$ > resident; kill -KILL $PPID;; esac'
$ (twice start.db --opt killing/opt || true) 2> /dev/null
$ for try in $(seq 100); do ps -o stat= -p "$(cat resident)" | grep -qv Z || break; sleep 0.1; done; [ "$try" -lt 100 ] && echo ended
ended
