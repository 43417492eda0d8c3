# The views come from roles, in dialects of which irdb has only an overlay.
$ rows() { irdb sql k.db --format csv "$1" | tail -n +2 | tr -d '\r'; }
$ cat > fortran.mlir <<'END'
> func.func private @leaf()
> func.func @drive(%x: i32, %sum: !fir.ref<i32>, %go: i1) {
>   %c1 = arith.constant 1 : index
>   %c10 = arith.constant 10 : index
>   %down = arith.constant -4 : index
>   %slot = "fir.alloca"() <{in_type = i32}> : () -> !fir.ref<i32>
>   %r:2 = "fir.do_loop"(%c1, %c10, %c1, %sum, %x) <{finalValue}> ({
>   ^bb0(%i: index, %carried: i32):
>     %square = arith.muli %x, %x : i32
>     %next = arith.addi %carried, %square : i32
>     "fir.do_loop"(%c10, %c1, %down) ({
>     ^bb0(%j: index):
>       "fir.call"() <{callee = @leaf}> : () -> ()
>       "fir.result"() : () -> ()
>     }) : (index, index, index) -> ()
>     "fir.result"(%i, %next) : (index, i32) -> ()
>   }) : (index, index, index, !fir.ref<i32>, i32) -> (index, i32)
>   "fir.do_loop"(%c10, %c1, %c1) ({
>   ^bb0(%k: index):
>     "fir.result"() : () -> ()
>   }) : (index, index, index) -> ()
>   "acc.loop"() ({
>   ^bb0(%l: index):
>     "acc.yield"() : () -> ()
>   }) : () -> ()
>   return
> }
> END
$ irdb import k.db fortran.mlir --opt none --strict
$ rows 'SELECT o.name, depth, v.name, lower_constant, upper_constant, step_constant, trip_count
>       FROM loops AS l JOIN ops AS o ON o.id = l.op LEFT JOIN vals AS v ON v.id = induction ORDER BY pre'
fir.do_loop,1,%i,1,10,1,10
fir.do_loop,2,%j,10,1,-4,3
fir.do_loop,1,%k,10,1,1,0
acc.loop,1,,,,,

# The inits are the last operands, and the results and the yielded values the last ones too.
$ rows 'SELECT l.idx, operand, a.name, b.name, c.name, d.name FROM loop_iter_args AS l, vals AS a, vals AS b, vals AS c, vals AS d
>       WHERE (a.id, b.id, c.id, d.id) = (init, iter_arg, yielded, result)'
0,4,%x,%carried,%next,%r#1
$ irdb query k.db call-graph --format csv | cut -d, -f1-3 | tail -n +2
drive,leaf,1
$ irdb query k.db allocations --format csv | cut -d, -f2,3 | tail -n +2
fir.alloca,!fir.ref<i32>
$ rows "SELECT source, group_concat(trait, ' ') FROM op_defs JOIN op_traits USING (name) WHERE name = 'fir.do_loop'"
built-in,loop pure recursive

# So do the transforms.
$ IRDB_OPT=none irdb apply k.db -e '%loops = structured.match interface{LoopLikeInterface} in %root
>   apply_licm to %loops' > /dev/null
$ rows "SELECT (SELECT count(*) FROM h_loops), p.name FROM ops AS o JOIN ops AS p ON p.id = o.parent WHERE o.name = 'arith.muli'"
4,func.func
$ rm k.db; irdb import k.db - --opt none <<'END'
> func.func @offload() {
>   "omp.target"() ({
>     %seven = arith.constant 7 : i32
>     "omp.terminator"() : () -> ()
>   }) : () -> ()
>   return
> }
> END
$ irdb apply k.db -e '%inner = structured.match ops{["arith.constant"]} in %root
>   %parent = get_parent_op %inner {isolated_from_above}' > /dev/null; rows 'SELECT name FROM h_parent JOIN ops USING (id)'
omp.target

# An op that nothing describes is a call if it has a callee. Queries warn of the rest.
$ rm k.db; irdb import k.db - --opt none <<'END'
> func.func private @leaf()
> func.func @drive() {
>   "toy.call"() {callee = @leaf} : () -> ()
>   "toy.spawn"() {entry = @leaf} : () -> ()
>   %a = "toy.repeat"() ({}) : () -> i32
>   %b = "toy.new"() : () -> i32
>   return
> }
> END
$ for query in call-graph loop-nests allocations; do irdb query k.db $query --format csv 2>&1 > $query.csv; done
irdb: warning: this leaves out 1 op, 'toy.spawn', of which no description says whether the role is 'call'
irdb: warning: this leaves out 1 op, 'toy.repeat', of which no description says whether the role is 'loop'
irdb: warning: this leaves out 2 ops such as 'toy.new', of which no description says whether the role is 'allocation'
$ cut -d, -f1-3 call-graph.csv | tail -n +2
drive,leaf,1

# Nor is a table silently empty where the functions themselves are of an unknown dialect.
$ printf 'hw.module private @a() {\n}\nhw.module @b() {\n  hw.instance "i" @a() -> ()\n}\n' | irdb import hw.db - 2> /dev/null
$ for query in call-graph dead-functions; do irdb query hw.db $query > /dev/null; done
irdb: warning: this leaves out 1 op, 'hw.instance', of which no description says whether the role is 'call'
irdb: warning: this leaves out 2 ops such as 'hw.module', of which no description says whether the role is 'function'

# Fields of operands: a list last, first and in the middle, sizes of segments, and equal lists.
$ rm k.db; irdb import k.db - --opt none <<'END'
> func.func @fields(%m: memref<?x?xf32>, %s: memref<f32>, %i: index, %x: f32, %v: vector<4xf32>, %k: vector<4xi1>,
>                   %t: tensor<4xf32>, %o: tensor<f32>) {
>   memref.store %x, %m[%i, %i] : memref<?x?xf32>
>   memref.store %x, %s[] : memref<f32>
>   %0 = vector.transfer_read %m[%i, %i], %x, %k : memref<?x?xf32>, vector<4xf32>
>   %1 = vector.transfer_read %m[%i, %i], %x : memref<?x?xf32>, vector<4xf32>
>   %2 = vector.maskedload %m[%i, %i], %k, %v : memref<?x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
>   %3 = bufferization.alloc_tensor() size_hint=%i : tensor<4xf32>
>   %4:2 = linalg.reduce ins(%t, %t : tensor<4xf32>, tensor<4xf32>) outs(%o, %o : tensor<f32>, tensor<f32>) dimensions = [0]
>     (%a: f32, %b: f32, %c: f32, %d: f32) { linalg.yield %a, %b : f32, f32 }
>   %5 = linalg.map { math.exp } ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>)
>   "toy.use"(%x) : (f32) -> ()
>   return
> }
> END
$ rows "SELECT o.name, (SELECT group_concat(coalesce(field, '-'), ' ') FROM operands WHERE op = o.id)
>       FROM ops AS o WHERE parent = (SELECT op FROM functions) AND name != 'func.return' ORDER BY pre"
memref.store,value memref indices indices
memref.store,value memref
vector.transfer_read,base indices indices padding mask
vector.transfer_read,base indices indices padding
vector.maskedload,base indices indices mask pass_thru
bufferization.alloc_tensor,size_hint
linalg.reduce,inputs inputs inits inits
linalg.map,inputs init
toy.use,-
