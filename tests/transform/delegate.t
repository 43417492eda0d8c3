# Transform ops that run in the opt tool.
$ export IRDB_OPT=$OPT T='!transform.any_op'
$ irdb import k.db examples/dense.mlir
$ quietly() { irdb apply "$@" > /dev/null; }
$ names() { irdb sql k.db --format tsv "SELECT o.name, l.line FROM h_$1 AS h JOIN ops AS o USING (id) JOIN locations AS l ON l.op = o.id ORDER BY pos" | tail -n +2; }
$ quietly k.db -e '%matmul = structured.match ops{["linalg.matmul"]} in %root
>   %generics = structured.match ops{["linalg.generic"]} in %root
>   %bias, %relu = split_handle %generics
>   %mixed = merge_handles %relu, %bias, %relu
>   %inner = structured.match ops{["arith.mulf"]} in %matmul
>   %size = param.constant 8 : i64 -> !transform.param<i64>'

# With no tool, the script is refused.
$ IRDB_OPT=none irdb apply k.db -e "\"transform.structured.vectorize\"(%matmul) : ($T) -> ()"
<-e>:1:1: error: 'transform.structured.vectorize' is not a native op, and there is no opt tool to run it: name one with --opt or IRDB_OPT
"transform.structured.vectorize"(%matmul) : (!transform.any_op) -> ()
^
[1]

# A param goes in. Consumed handles and those nested in them are invalidated, and the others keep
# their order and their repeats.
$ quietly k.db -e "%tile, %loops:2 = structured.tile_using_for %matmul tile_sizes [%size, 16] : ($T, !transform.param<i64>) -> ($T, $T, $T)"
$ irdb sql k.db --format tsv "SELECT name, size, invalidated_by IS NOT NULL AS is_invalid FROM handles ORDER BY name"
name	size	is_invalid
bias	1	0
generics	2	0
inner	1	1
loops#0	1	0
loops#1	1	0
matmul	1	1
mixed	3	0
relu	1	0
size	1	0
tile	1	0
$ names tile; names mixed
linalg.matmul	7
linalg.generic	17
linalg.generic	9
linalg.generic	17
$ irdb sql k.db --format tsv "SELECT o.name, c.change, count(*) AS ops FROM changes AS c JOIN _every_op AS o ON o.id = c.op WHERE step = (SELECT max(id) FROM steps) GROUP BY 1, 2"
name	change	ops
arith.addf	created	1
arith.addf	erased	1
arith.constant	created	6
arith.mulf	created	1
arith.mulf	erased	1
linalg.generic	modified	1
linalg.matmul	created	1
linalg.matmul	erased	1
linalg.yield	created	1
linalg.yield	erased	1
scf.for	created	2
scf.yield	created	2
tensor.extract_slice	created	3
tensor.insert_slice	created	1
$ irdb sql k.db --format tsv "SELECT e.name, e.is_present FROM h_tile AS h JOIN lineage ON op = h.id JOIN _every_op AS e ON e.id = origin"
name	is_present
linalg.matmul	0

# Params and values come back, block arguments too.
$ quietly k.db -e "%rank, %operand = match.structured %bias : ($T) -> (!transform.param<i64>, !transform.any_value) {
>   ^bb0(%op: $T):
>     %r = match.structured.rank %op : ($T) -> !transform.param<i64>
>     %v = match.structured.input %op[0] : ($T) -> !transform.any_value
>     match.structured.yield %r, %v : !transform.param<i64>, !transform.any_value
>   }"
$ irdb sql k.db --format tsv "SELECT r.value, v.name FROM h_rank AS r, h_operand JOIN vals AS v USING (id)"
value	name
2	%bias

# A silenceable failure can be silenced; a definite one cannot. Neither changes anything here.
$ quietly k.db -e "%f = structured.match ops{[\"func.func\"]} in %root"
$ irdb apply k.db -e "%g = structured.generalize %f : ($T) -> $T"
<-e>:1:6: error: transform applied to the wrong op kind
%g = structured.generalize %f : (!transform.any_op) -> !transform.any_op
     ^
examples/dense.mlir:2:1: note: when applied to this op
[1]
$ quietly k.db -e "sequence %root : $T failures(suppress) {
>   ^bb0(%top: $T):
>     %zero = structured.match ops{[\"tensor.empty\"]} in %top
>     %g = structured.generalize %zero : ($T) -> $T
>     debug.emit_remark_at %relu, \"went on\"
>   }"
examples/dense.mlir:17:11: remark: went on
$ irdb apply k.db -e "sequence %root : $T failures(suppress) {
>   ^bb0(%top: $T):
>     %g = apply_registered_pass \"no-such-pass\" to %f : ($T) -> $T
>   }"
<-e>:3:10: error: unknown pass or pass pipeline: no-such-pass
    %g = apply_registered_pass "no-such-pass" to %f : (!transform.any_op) -> !transform.any_op
         ^
[1]

# The tool's parser and verifier speak of the user's text, before anything runs.
$ irdb apply k.db -e "annotate %f \"seen\"
>   %a, %b = structured.tile_using_for %bias tile_sizes [4, 4] : ($T) -> ($T, $T)"
<-e>:2:12: error: 'transform.structured.tile_using_for' op expected number of loops to tile (2) to match number of `loops` results (1)
  %a, %b = structured.tile_using_for %bias tile_sizes [4, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
           ^
irdb: note: reported by the opt tool 'mlir-opt-22'
[1]
$ irdb apply k.db -e "structured.vectorize %bias vector_sizes (4) : $T"
<-e>:1:40: error: expected '[' in dynamic index list
structured.vectorize %bias vector_sizes (4) : !transform.any_op
                                       ^
<-e>:1:1: error: custom op 'transform.structured.vectorize' expected SSA value or integer
structured.vectorize %bias vector_sizes (4) : !transform.any_op
^
irdb: note: reported by the opt tool 'mlir-opt-22'
[1]
$ irdb apply k.db -e "structured.vectorise %bias : $T"
<-e>:1:1: error: custom op 'transform.structured.vectorise' is unknown
structured.vectorise %bias : !transform.any_op
^
irdb: note: reported by the opt tool 'mlir-opt-22'
[1]

# A note about a handle points at its definition.
$ irdb apply k.db -e "%p = param.constant 4 : i64 -> !transform.param<i64>
>   %t, %l = structured.tile_using_for %generics tile_sizes [%p] : ($T, !transform.param<i64>) -> ($T, $T)" 2>&1 | grep note:
<-e>:1:6: note: for this parameter

# A live handle follows an op that the tool replaces.
$ cat > twice.mlir <<'END'
> func.func @f(%x: complex<f32>) -> (f32, f32) {
>   %a = complex.re %x : complex<f32>
>   %b = complex.re %x : complex<f32>
>   %c = "test.unknown"(%a) : (f32) -> f32
>   return %c, %b : f32, f32
> }
> END
$ rm k.db; irdb import k.db twice.mlir
$ quietly k.db -e '%parts = structured.match ops{["complex.re"]} in %root
>   %values = get_result %parts[0]
>   apply_cse to %root'
$ names parts
complex.re	2
complex.re	2
$ irdb sql k.db --format tsv "SELECT name FROM h_values JOIN vals USING (id)"
name
%a
%a
$ irdb sql k.db --format tsv "SELECT engine <> 'sql' AS is_delegated, ops_erased FROM steps WHERE name = 'transform.apply_cse'"
is_delegated	ops_erased
1	1

# Handles of any size go in and come back.
$ { echo 'func.func @f(%m: memref<4xf32>) {'; for i in $(seq 1100); do echo 'linalg.copy ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)'; done; echo 'return }'; } > many.mlir
$ rm k.db; irdb import k.db many.mlir
$ quietly k.db -e "%some = sql.select \"SELECT op FROM locations JOIN ops ON id = op WHERE name = 'linalg.copy' AND line <> 700 ORDER BY line DESC\" : () -> $T
>   %generics = structured.generalize %some : ($T) -> $T"
$ names generics | cut -f2 | diff - <(seq 1101 -1 2 | grep -vx 700) && irdb check k.db
ok

# A script file can mix the tool's ops with what only irdb reads, and so can an embedded one. Each op
# is a step of its own, also inside foreach and include.
$ cat > mixed.mlir <<'END'
> !op = !transform.any_op
> module attributes {transform.with_named_sequence} {
>   transform.named_sequence @tile(%target: !op {transform.consumed}) {
>     %tile, %loop = transform.structured.tile_using_for %target
>         tile_sizes [4] : (!op) -> (!op, !op)
>     transform.yield
>   }
>   transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
>     %all = transform.sql.select "SELECT id FROM ops WHERE name = 'linalg.generic'" : () -> !op
>     transform.foreach %all : !op {
>     ^bb0(%one: !op):
>       transform.include @tile failures(propagate) (%one) : (!op) -> ()
>     }
>     %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
>     transform.apply_patterns to %function { transform.apply_patterns.canonicalization } : !op
>     transform.yield
>   }
> }
> END
$ rm k.db; irdb import k.db examples/dense.mlir && quietly k.db mixed.mlir
$ irdb sql k.db --format tsv "SELECT name, source FROM steps WHERE engine <> 'sql'"
name	source
transform.structured.tile_using_for	mixed.mlir:4:20
transform.structured.tile_using_for	mixed.mlir:4:20
transform.apply_patterns	mixed.mlir:15:5
$ cat examples/dense.mlir mixed.mlir > both.mlir
$ irdb opt both.mlir --transform-interpreter | grep -oE 'scf.for|transform.sql.select|irdb\.'
scf.for
scf.for
transform.sql.select

# A param from the command line reaches the tool, as either type.
$ irdb import p.db examples/dense.mlir
$ quietly p.db -p n=16 -e '%m = structured.match ops{["linalg.matmul"]} in %root' \
>   -e "%t, %l = structured.tile_using_for %m tile_sizes [%n] : ($T, !transform.param<i64>) -> ($T, $T)"
$ quietly p.db -p n=2 -e "apply_registered_pass \"canonicalize\" with options = {\"max-iterations\" = %n}
>   to %root : ($T, !transform.any_param) -> $T"
$ irdb export p.db | grep -o 'scf.for .* step %c16'
scf.for ... step %c16
$ irdb log p.db --script --verify | grep -c param.constant
irdb: remark: in mlir-opt-22, the script gives the session's IR
2
