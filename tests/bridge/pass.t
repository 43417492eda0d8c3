# Pass pipelines: a step for each pass, which records only what changed.
$ export IRDB_OPT=$OPT
$ cat > loops.mlir <<'END'
> func.func @f(%m: memref<8xf32>, %x: f32) {
>   affine.for %i = 0 to 8 {
>     %square = arith.mulf %x, %x : f32
>     %again = arith.mulf %x, %x : f32
>     %sum = arith.addf %square, %again : f32
>     affine.store %sum, %m[%i] : memref<8xf32>
>   }
>   return
> }
> func.func @weights() -> tensor<1xi32> {
>   %w = arith.constant dense_resource<blob> : tensor<1xi32>
>   return %w : tensor<1xi32>
> }
> {-# dialect_resources: { builtin: { blob: "0x0400000007000000" } } #-}
> END
$ irdb import k.db loops.mlir
$ irdb apply k.db -e '%products = structured.match ops{["arith.mulf"]} in %root' > /dev/null
$ irdb pass k.db 'cse, affine-loop-invariant-code-motion, lower-affine, canonicalize{max-iterations=3}'
$ irdb pass k.db 'builtin.module(func.func(convert-scf-to-cf), symbol-dce)'
$ irdb sql k.db --format tsv "SELECT name, detail, ops_created, ops_erased, ops_modified, ops_moved FROM steps WHERE kind = 'pass'"
name	detail	ops_created	ops_erased	ops_modified	ops_moved
cse	builtin.module(cse)	0	1	1	0
affine-loop-invariant-code-motion	builtin.module(func.func(affine-loop-invariant-code-motion))	0	0	0	2
lower-affine	builtin.module(lower-affine)	6	3	0	0
canonicalize	builtin.module(canonicalize{max-iterations=3})	0	0	0	3
convert-scf-to-cf	builtin.module(func.func(convert-scf-to-cf))	5	2	1	2
symbol-dce	builtin.module(symbol-dce)	0	0	0	0
$ irdb sql k.db --format tsv "SELECT o.name, s.name AS made_by, v.name AS result FROM ops AS o JOIN blame AS b ON b.op = o.id JOIN steps AS s ON s.id = b.created LEFT JOIN vals AS v ON v.op = o.id ORDER BY pre"
name	made_by	result
builtin.module	import	
func.func	import	
arith.constant	lower-affine	
arith.constant	lower-affine	
arith.constant	lower-affine	
arith.mulf	import	%square
arith.addf	import	%sum
cf.br	convert-scf-to-cf	
arith.cmpi	convert-scf-to-cf	
cf.cond_br	convert-scf-to-cf	
memref.store	lower-affine	
arith.addi	convert-scf-to-cf	
cf.br	convert-scf-to-cf	
func.return	import	
func.func	import	
arith.constant	import	%w
func.return	import	
$ irdb sql k.db --format tsv "SELECT line FROM h_products JOIN locations ON op = id"
line
3
$ irdb sql k.db --format tsv "SELECT DISTINCT new.name, old.name AS origin FROM lineage JOIN ops AS new ON new.id = op JOIN _every_op AS old ON old.id = origin ORDER BY 1"
name	origin
arith.addi	scf.for
arith.cmpi	scf.for
arith.constant	affine.for
cf.br	scf.for
cf.cond_br	scf.for
memref.store	affine.store

# The IR, its locations and its resources are what one run of the tool gives.
$ $OPT loops.mlir --cse --affine-loop-invariant-code-motion --lower-affine --canonicalize --convert-scf-to-cf --symbol-dce --mlir-print-debuginfo > expected.mlir
$ irdb export k.db --locations | $OPT --mlir-print-debuginfo | diff - expected.mlir && irdb check k.db
ok

# Call sites and messages that quote a location get the user's, and ops outlive their locations.
$ irdb import i.db examples/kernel.mlir && irdb pass i.db inline,generate-runtime-verification
$ irdb sql i.db --format tsv "SELECT text FROM ops JOIN locations ON op = id WHERE name = 'arith.maximumf'"
text
loc(callsite("examples/kernel.mlir":38:8 at "examples/kernel.mlir":28:12))
$ irdb export i.db --locations > checked.mlir; grep -c 'Location: loc(.22examples/kernel.mlir' checked.mlir; grep -c 'irdb\.' checked.mlir
6
0
[1]
$ irdb pass i.db strip-debuginfo
$ irdb sql i.db --format csv "SELECT ops_created, ops_erased, ops_moved FROM steps WHERE name = 'strip-debuginfo'"
ops_created,ops_erased,ops_moved
0,0,0

# A pipeline is all or nothing.
$ irdb export k.db > before.mlir
$ irdb pass k.db 'convert-arith-to-llvm,no-such-pass'
irdb: error: MLIR Textual PassPipeline Parser:1:1: error: 'no-such-pass' does not refer to a registered pass or pass pipeline
irdb: note: reported by the opt tool 'mlir-opt-22'
[1]
$ irdb pass k.db 'cse{depth=1}'
irdb: error: <Pass-Options-Parser>: no such option depth

failed to add `cse` with options `depth=1`
irdb: note: reported by the opt tool 'mlir-opt-22'
[1]
$ irdb pass k.db 'mlir-print-ir-after-all' 2>&1 | head -1
irdb: error: MLIR Textual PassPipeline Parser:1:1: error: 'mlir-print-ir-after-all' does not refer to a registered pass or pass pipeline
$ irdb export k.db | cmp - before.mlir
$ irdb pass k.db 'func.func(cse'
<pipeline>:1:14: error: expected ',' or ')'
func.func(cse
             ^
[1]
$ irdb pass k.db 'cse canonicalize'
<pipeline>:1:5: error: expected ',' or the end of the pipeline
cse canonicalize
    ^
[1]
$ irdb pass k.db 'canonicalize{top-down'
<pipeline>:1:13: error: this '{' is never closed
canonicalize{top-down
            ^
[1]
$ irdb pass k.db 'affine-loop-tile=tile-size=4'
<pipeline>:1:17: error: a pass takes its options in braces, as in 'name{option=1}'
affine-loop-tile=tile-size=4
                ^
[1]
$ irdb pass k.db 'builtin.module()'
<pipeline>:1:17: error: the pipeline has no pass
builtin.module()
                ^
[1]

# The outermost anchor stands for the root, and a library stays loaded for the passes after it.
$ irdb import any.db loops.mlir && irdb pass any.db 'any(func.func(cse))' && irdb export any.db | grep -c mulf
1
$ cat > library.mlir <<'END'
> module attributes {transform.with_named_sequence} {
>   transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
>     transform.annotate %root "test.seen" : !transform.any_op
>     transform.yield
>   }
> }
> END
$ for flag in "" --by-pattern; do irdb pass any.db 'transform-preload-library{transform-library-paths=library.mlir},transform-interpreter' $flag && irdb export any.db | grep -c test.seen && irdb undo any.db > /dev/null; done
1
1

# A pass that reads locations sees the true ones, and the ops that it leaves keep their ids.
$ cat > guard.mlir <<'END'
> gpu.module @kernels {
>   gpu.func @guard(%ok: i1) kernel {
>     cf.assert %ok, "out of range" loc("guard.py":12:5)
>     gpu.return
>   }
> }
> llvm.func @area(%w: i32) -> i32 {
>   %a = llvm.mul %w, %w : i32 loc(callsite("square.c":3:10 at "area.c":8:12))
>   llvm.return %a : i32
> }
> END
$ P='builtin.module(cse,gpu.module(convert-gpu-to-nvvm),ensure-debug-info-scope-on-llvm-func)'
$ $OPT guard.mlir --pass-pipeline=$P --mlir-print-debuginfo > expected.mlir
$ irdb import g.db guard.mlir && irdb pass g.db $P && irdb export g.db --locations | $OPT --mlir-print-debuginfo | diff - expected.mlir
$ irdb sql g.db --format tsv "SELECT count(*) AS steps, (SELECT created FROM blame JOIN ops ON id = op WHERE name = 'llvm.mul') AS created FROM steps"
steps	created
4	1

# Each pattern's ops derive from those of the pattern before, also where ops were held as written.
$ cat > chain.mlir <<'END'
> func.func @f(%x: i32, %s: tensor<?xindex>) -> (i32, index) {
>   %c1 = arith.constant 1 : i32
>   %c7 = arith.constant 7 : i32
>   %a = arith.addi %x, %c1 : i32
>   %b = arith.addi %a, %c1 : i32
>   %d = arith.subi %b, %c7 : i32
>   %r = shape.rank %s : tensor<?xindex> -> index
>   return %d, %r : i32, index
> }
> END
$ irdb import c.db chain.mlir --opt none 2> /dev/null && irdb pass c.db canonicalize --by-pattern
$ irdb sql c.db --format tsv "SELECT s.name, o.name AS origin, made.name AS made_by FROM lineage AS l JOIN steps AS s ON s.id = l.step JOIN ops AS n ON n.id = l.op JOIN _every_op AS o ON o.id = l.origin LEFT JOIN lineage AS earlier ON earlier.op = o.id LEFT JOIN steps AS made ON made.id = earlier.step WHERE n.name = 'arith.addi' GROUP BY 2 ORDER BY 2"
name	origin	made_by
SubIRHSAddConstant	arith.addi	AddIAddConstant
SubIRHSAddConstant	arith.constant	AddIAddConstant
SubIRHSAddConstant	arith.subi	
$ irdb sql c.db --format tsv "SELECT created FROM blame JOIN ops ON id = op WHERE name = 'shape.rank'"
created
1
$ irdb log c.db --script | grep -c apply_registered_pass
1
$ irdb pass c.db cse,symbol-dce --one-step && irdb log c.db --script
irdb: error: no script can replay step ...: it ran several passes
[1]
$ irdb pass c.db cse --one-step --by-pattern
irdb: error: a pipeline can be one step, or a step for each pattern, but not both
[2]

# Passes that touch thousands of rows leave a history that leads back.
$ python3 -c "[print(f'func.func @f{i}(%x: i32) -> i32 {{ %y = arith.addi %x, %x : i32 return %y : i32 }}') for i in range(1100)]" > many.mlir
$ irdb import m.db many.mlir && irdb export m.db > first.mlir && irdb pass m.db convert-func-to-llvm,convert-arith-to-llvm && irdb check m.db
ok
$ irdb restore m.db 1 > /dev/null && irdb export m.db | cmp - first.mlir && irdb check m.db
ok
