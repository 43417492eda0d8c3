# Rewrites that MLIR makes and that change what a program does.
$ export IRDB_OPT=none
$ rows() { irdb sql k.db --format csv "$1" | tail -n +2 | tr -d '\r'; }

# An op that may divide by zero stays in a loop that may not run. Each says whether it should leave.
$ cat > traps.mlir <<'END'
> func.func @traps(%n: index, %x: i32, %v: vector<2x2xi32>, %t: tensor<4xi32>) {
>   %zero = arith.constant 0 : i32
>   %two = arith.constant 2 : i32
>   %minus = arith.constant -1 : i32
>   %threes = arith.constant dense<3> : vector<2x2xi32>
>   %holed = arith.constant dense<[[1, 2], [0, 3]]> : vector<2x2xi32>
>   %mixed = arith.constant dense<[[1, 2], [-1, 3]]> : vector<2x2xi32>
>   scf.for %i = %n to %n step %n {
>     arith.remsi %x, %x {leaves = 0} : i32
>     arith.remsi %x, %minus {leaves = 0} : i32
>     arith.remsi %x, %two {leaves = 1} : i32
>     arith.remui %x, %zero {leaves = 0} : i32
>     arith.remui %x, %minus {leaves = 1} : i32
>     arith.floordivsi %x, %x {leaves = 0} : i32
>     arith.floordivsi %v, %threes {leaves = 1} : vector<2x2xi32>
>     arith.remui %v, %holed {leaves = 0} : vector<2x2xi32>
>     arith.remui %v, %mixed {leaves = 1} : vector<2x2xi32>
>     arith.remsi %v, %mixed {leaves = 0} : vector<2x2xi32>
>     index.rems %n, %n {leaves = 0}
>     math.ipowi %x, %x {leaves = 0} : i32
>     math.ipowi %x, %two {leaves = 1} : i32
>     affine.apply affine_map<()[s0, s1] -> (s0 mod s1 + 1)>()[%n, %n] {leaves = 0}
>     affine.min affine_map<()[s0, s1] -> (4, s0 ceildiv s1)>()[%n, %n] {leaves = 0}
>     affine.apply affine_map<()[s0] -> (s0 floordiv 4)>()[%n] {leaves = 1}
>     affine.if affine_set<()[s0, s1] : (s0 mod s1 == 0)>()[%n, %n] {} {leaves = 0}
>     affine.for %j = 0 to affine_map<()[s0] -> (8 floordiv s0)>()[%n] {} {leaves = 0}
>     %a:2 = affine.delinearize_index %n into (%n) {leaves = 0} : index, index
>     %b:2 = affine.delinearize_index %n into (4) {leaves = 1} : index, index
>     linalg.div {leaves = 0} ins(%t, %t : tensor<4xi32>, tensor<4xi32>) outs(%t : tensor<4xi32>) -> tensor<4xi32>
>     "spirv.SMod"(%x, %x) {leaves = 0} : (i32, i32) -> i32
>     "spirv.UDiv"(%x, %two) {leaves = 1} : (i32, i32) -> i32
>   }
>   return
> }
> END
$ irdb import k.db traps.mlir --strict
$ irdb apply k.db -e '%loops = structured.match ops{["scf.for"]} in %root
>   apply_licm to %loops' > /dev/null
$ rows "SELECT count(*), group_concat(o.name) FILTER (WHERE a.value != (p.name = 'func.func'))
>       FROM attrs AS a JOIN ops AS o ON o.id = a.op JOIN ops AS p ON p.id = o.parent WHERE a.name = 'leaves'"
23,

# Ops that depend on the op around them are merged only within it.
$ rm k.db; irdb import k.db - --strict <<'END'
> #each = affine_map<(d0) -> (d0)>
> func.func @nested(%t: tensor<3xindex>, %v: vector<8xf32>, %keep: vector<8xi1>) -> (tensor<3xindex>, f32, f32) {
>   %outer = linalg.generic {indexing_maps = [#each], iterator_types = ["parallel"]} outs(%t : tensor<3xindex>) {
>   ^bb0(%old: index):
>     %i = linalg.index 0 : index
>     %inner = linalg.generic {indexing_maps = [#each], iterator_types = ["parallel"]} outs(%t : tensor<3xindex>) {
>     ^bb0(%older: index):
>       %j = linalg.index 0 : index
>       %again = linalg.index 0 : index
>       %sum = arith.addi %j, %again : index
>       linalg.yield %sum : index
>     } -> tensor<3xindex>
>     %picked = tensor.extract %inner[%i] : tensor<3xindex>
>     linalg.yield %picked : index
>   } -> tensor<3xindex>
>   %whole = vector.reduction <add>, %v : vector<8xf32> into f32
>   %part = vector.mask %keep { vector.reduction <add>, %v : vector<8xf32> into f32 } : vector<8xi1> -> f32
>   return %outer, %whole, %part : tensor<3xindex>, f32, f32
> }
> END
$ irdb apply k.db -e 'apply_cse to %root' > /dev/null
$ rows "SELECT a.name FROM operands AS a JOIN ops AS o ON o.id = a.op WHERE o.name = 'arith.addi'"
%j
%j
$ rows "SELECT p.name FROM ops AS o JOIN ops AS p ON p.id = o.parent WHERE o.name = 'vector.reduction' ORDER BY o.pre"
func.func
vector.mask

# The value of a constant is a fact, for a splat too.
$ rm k.db; irdb import k.db - <<'END'
> %a = arith.constant dense<[[7, 7], [7, 7]]> : tensor<2x2xi8>
> %b = arith.constant dense<-0.5> : tensor<1000xf16>
> %c = arith.constant dense<true> : vector<4xi1>
> %d = arith.constant dense<[1, 2]> : vector<2xi32>
> %e = arith.constant 2.5 : f32
> END
$ rows 'SELECT name, number FROM _constants JOIN vals USING (id) ORDER BY name'
%a,7
%b,-0.5
%c,1
%d,
%e,2.5
