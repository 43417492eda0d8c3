# An op that is like one found right is not checked again. These differ only inside their regions.
$ cat > like.mlir <<'END'
> func.func @f(%x: tensor<4xf32>, %z: tensor<f32>) {
>   %0 = "stablehlo.reduce"(%x, %z) <{dimensions = array<i64: 0>}> ({ ^bb0(%p: tensor<f32>, %q: tensor<f32>): stablehlo.return %p : tensor<f32> }) : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
>   %1 = "stablehlo.reduce"(%x, %z) <{dimensions = array<i64: 0>}> ({ ^bb0(%p: tensor<f32>, %q: tensor<f32>): stablehlo.return %q : tensor<f32> }) : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
>   %2 = "stablehlo.reduce"(%x, %z) <{dimensions = array<i64: 0>}> ({ ^bb0(%p: tensor<f32>): stablehlo.return %p : tensor<f32> }) : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
>   %3 = "stablehlo.reduce"(%x, %z) <{dimensions = array<i64: 0>}> ({ ^bb0(%p: tensor<f32>, %q: tensor<f32>): stablehlo.return }) : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
>   %4 = "stablehlo.reduce"(%x, %z) <{dimensions = array<i64: 0>}> ({ ^bb0(%p: tensor<f32>, %q: tensor<f32>): %s = stablehlo.abs %p : tensor<f32> }) : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
>   return
> }
> END
$ IRDB_OPT=none irdb import like.db like.mlir --strict 2>&1 | grep -o '^like.mlir:[0-9]*' | sort -u
like.mlir:4
like.mlir:5
like.mlir:6
