// Tiles the matmul of matmul.mlir in 12 ways, for `irdb tune`.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %m = transform.tune.knob<"m"> options = [1, 4, 16] -> !transform.param<i64>
    %n = transform.tune.knob<"n"> options = [8, 32] -> !transform.param<i64>
    %k = transform.tune.knob<"k"> options = [1, 64] -> !transform.param<i64>
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %tile, %loops:3 = transform.structured.tile_using_for %matmul tile_sizes [%m, %n, %k]
        : (!transform.any_op, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>)
        -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
