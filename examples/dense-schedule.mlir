// Thirty steps that take dense.mlir from tensors to vector outer products on buffers.
!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %elementwise = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %bias, %relu = transform.split_handle %elementwise : (!op) -> (!op, !op)

    // One parallel loop over 32x64 tiles of the result, with everything fused into it.
    %relu_tile, %forall = transform.structured.tile_using_forall %relu tile_sizes [32, 64]
        : (!op) -> (!op, !op)
    %bias_tile, %with_bias = transform.structured.fuse_into_containing_op %bias into %forall
        : (!op, !op) -> (!op, !op)
    %matmul_tile, %with_matmul = transform.structured.fuse_into_containing_op %matmul
        into %with_bias : (!op, !op) -> (!op, !op)
    %fill_tile, %fused = transform.structured.fuse_into_containing_op %fill into %with_matmul
        : (!op, !op) -> (!op, !op)

    // Register tiles.
    %block, %rows, %columns = transform.structured.tile_using_for %matmul_tile tile_sizes [4, 16]
        : (!op) -> (!op, !op, !op)
    %kernel, %depth = transform.structured.tile_using_for %block tile_sizes [0, 0, 4]
        : (!op) -> (!op, !op)
    %fill_row, %fill_loops:2 = transform.structured.tile_using_for %fill_tile tile_sizes [4, 16]
        : (!op) -> (!op, !op, !op)
    %bias_row, %bias_loops:2 = transform.structured.tile_using_for %bias_tile tile_sizes [4, 16]
        : (!op) -> (!op, !op, !op)
    %relu_row, %relu_loops:2 = transform.structured.tile_using_for %relu_tile tile_sizes [4, 16]
        : (!op) -> (!op, !op, !op)
    %function = transform.get_parent_op %fused {op_name = "func.func"} : (!op) -> !op
    transform.apply_patterns to %function {
      transform.apply_patterns.linalg.tiling_canonicalization
    } : !op

    // Vectors.
    transform.structured.vectorize %fill_row : !op
    transform.structured.vectorize %bias_row : !op
    transform.structured.vectorize %relu_row : !op
    %vectorized = transform.structured.vectorize_children_and_apply_patterns %function
        : (!op) -> !op
    transform.apply_patterns to %vectorized {
      transform.apply_patterns.canonicalization
    } : !op
    transform.apply_cse to %vectorized : !op
    %loops = transform.structured.match ops{["scf.for"]} in %vectorized : (!op) -> !op
    transform.apply_licm to %loops : !op

    // Buffers.
    transform.bufferization.eliminate_empty_tensors %vectorized : !op
    %bufferized = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %root
        {bufferize_function_boundaries = true} : (!op) -> !op
    %lowered = transform.structured.match ops{["func.func"]} in %bufferized : (!op) -> !op
    %tidy = transform.apply_registered_pass "canonicalize" to %lowered : (!op) -> !op
    transform.apply_patterns to %tidy {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = "outerproduct"
      transform.apply_patterns.vector.transfer_permutation_patterns
    } : !op
    transform.apply_patterns to %tidy {
      transform.apply_patterns.memref.fold_memref_alias_ops
    } : !op
    transform.apply_cse to %tidy : !op
    transform.yield
  }
}
