# A named op whose body is not the one that it implies stays in generic form.
$ cat > add.mlir <<'EOF'
> func.func @f(%a: memref<4xf32>) {
>   linalg.add ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%a : memref<4xf32>)
>   return
> }
> EOF
$ irdb opt add.mlir --mlir-print-op-generic > generic.mlir
$ irdb opt generic.mlir | grep linalg
    linalg.add ins(%arg0, %arg0 : memref<4xf32>, memref<4xf32>) outs(%arg0 : memref<4xf32>)
$ sed s/addf/subf/ generic.mlir | irdb opt | grep -o '"linalg.add"\|arith.subf'
"linalg.add"
arith.subf
$ sed 's/<none>/<fast>/' generic.mlir | irdb opt | grep -o '"linalg.add"\|<fast>'
"linalg.add"
<fast>

# The maps that MLIR caches are supplied in either form, and kept if they are not the op's own.
$ sed 's/add/conv_1d/; s/4x/?x/g' add.mlir | irdb opt --mlir-print-op-generic > conv.mlir
$ sed 's/{linalg.memo.*]}//' conv.mlir | irdb opt --mlir-print-op-generic | cmp - conv.mlir
$ sed 's/d0 + d1/d0 * 2 + d1/' conv.mlir | irdb opt | grep -o 'd0 . 2 + d1\|"linalg.conv_1d"'
d0 * 2 + d1
"linalg.conv_1d"

# A body that cannot be built is refused.
$ sed 's/f32/i1/g; s/add/sub/' add.mlir | irdb opt 2>&1 | grep -o '2:3: .*'
2:3: error: custom op 'linalg.sub' is not defined for elements of this type
$ sed s/add/exp/ add.mlir | irdb opt 2>&1 | grep -o '2:3: .*'
2:3: error: custom op 'linalg.exp' has the wrong number of inputs
$ irdb opt 2>&1 <<'EOF' | grep -o '2:3: .*'
> func.func @f(%a: memref<4xf16>, %b: memref<4xbf16>) {
>   linalg.copy ins(%a : memref<4xf16>) outs(%b : memref<4xbf16>)
> EOF
2:3: error: custom op 'linalg.copy' cannot convert the elements of an input to those of its output

# So is an attribute that is in both of a named op's dictionaries.
$ sed 's/add \(.*\)/add {x = 1} \1 {x = 2}/' add.mlir | irdb opt 2>&1 | grep -o '2:3: .*'
2:3: error: custom op 'linalg.add' has attribute 'x' twice

# What MLIR's own printer would drop is kept.
$ irdb opt <<'EOF' | grep -o 'vector.outer.*'
> func.func @f(%v: vector<4xf32>) {
>   %0 = vector.outerproduct %v, %v {note} : vector<4xf32>, vector<4xf32>
>   return
> }
> EOF
vector.outerproduct %arg0, %arg0 {note} : vector<4xf32>, vector<4xf32>

# A multiple of vscale is named for its factor.
$ irdb opt <<'EOF' | grep muli
> %c4 = arith.constant 4 : index
> %s = vector.vscale
> %0 = arith.muli %s, %c4 : index
> %1 = arith.muli %c4, %s : index
> %2 = arith.muli %s, %s : index
> EOF
  %c4_vscale = arith.muli %vscale, %c4 : index
  %c4_vscale_0 = arith.muli %c4, %vscale : index
  %0 = arith.muli %vscale, %vscale : index

# A map that only an argument's attributes have gets no alias.
$ echo 'func.func @f(%a: f32 {test.map = affine_map<(i) -> (i)>}) { return }' | irdb opt | grep map
  func.func @f(%arg0: f32 {test.map = affine_map<(d0) -> (d0)>}) {

# MLIR ignores a third type in vector.contract.
$ cat > dot.mlir <<'EOF'
> func.func @dot(%a: vector<2xi32>, %c: i32) {
>   %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
>                         iterator_types = ["reduction"]} %a, %a, %c : vector<2xi32>, vector<2xi32>, i32 into i32
>   return
> }
> EOF
$ irdb opt dot.mlir | grep -o ' : .*'
 : vector<2xi32>, vector<2xi32> into i32
