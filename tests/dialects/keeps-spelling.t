# StableHLO from before properties is exported as it was written, and the tables have one spelling.
$ cat > old.mlir <<'END'
> func.func @f(%a: tensor<4x2xf32>, %b: tensor<2x3xf32>) -> tensor<4x3xf32> {
>   %0 = "stablehlo.dot_general"(%a, %b) {dot_dimension_numbers = #stablehlo.dot<rhs_contracting_dimensions=[0], lhs_contracting_dimensions=[1]>} : (tensor<4x2xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
>   return %0 : tensor<4x3xf32>
> }
> END
$ irdb import old.db old.mlir --strict
$ irdb export old.db | grep -o '"stablehlo.*>}'
"stablehlo.dot_general"(%arg0, %arg1) {dot_dimension_numbers = #stablehlo.dot<rhs_contracting_dimensions=[0], lhs_contracting_dimensions=[1]>}
$ irdb sql old.db --format csv "SELECT text FROM attrs WHERE name = 'dot_dimension_numbers'"
text
"#stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>"
