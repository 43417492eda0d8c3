# What an earlier MLIR printed opens, and comes back as that release reads it.
$ old=$ROOT/tests/dialects/earlier/19.mlir
$ irdb opt --split-input-file "$old" 2> /dev/null | diff -B - <(sed 1d "$old")
$ irdb import k.db --split-input-file "$old" 2> /dev/null
$ irdb sql k.db --format csv 'SELECT name FROM written JOIN ops ON id = op ORDER BY name'
name
bufferization.to_tensor
linalg.elemwise_binary
linalg.elemwise_unary
linalg.winograd_filter_transform
vector.warp_execute_on_lane_0
$ irdb check k.db
ok

# Its matmul has no indexing_maps, which MLIR 22 takes for the usual ones.
$ cat > matmul.mlir <<'END'
> func.func @f(%t: memref<8x8xf32>) {
>   "linalg.matmul"(%t, %t, %t) <{operandSegmentSizes = array<i32: 2, 1>}> ({
>   ^bb0(%a: f32, %b: f32, %c: f32):
>     %product = arith.mulf %a, %b : f32
>     %sum = arith.addf %c, %product : f32
>     linalg.yield %sum : f32
>   }) {linalg.memoized_indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>,
>       affine_map<(i, j, k) -> (i, j)>]} : (memref<8x8xf32>, memref<8x8xf32>, memref<8x8xf32>) -> ()
>   return
> }
> END
$ irdb opt matmul.mlir | grep linalg
    linalg.matmul ins(%arg0, %arg0 : memref<8x8xf32>, memref<8x8xf32>) outs(%arg0 : memref<8x8xf32>)
$ sed s/linalg.matmul/linalg.contract/ matmul.mlir | irdb opt - 2>&1 | head -1
<stdin>:2:3: error: 'linalg.contract' op needs the attribute 'indexing_maps' [rule op_fields, op 3]

# Its lists of integers stay as they are.
$ echo '%m = "vector.constant_mask"() <{mask_dim_sizes = [2]}> : () -> vector<4xi1>' | irdb opt - | grep mask
  %0 = "vector.constant_mask"() <{mask_dim_sizes = [2]}> : () -> vector<4xi1>
