// Loop transforms that mlir-opt gets right. tests/rewrite/loops.t checks that irdb gives the same IR.

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    scf.for %arg6 = %c0 to %c2 step %c1 {
      "test.use"(%arg6) : (index) -> ()
    } {target}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll %0 {factor = 3 : i64} : !transform.any_op
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %arg6 = %c0 to %c0 step %c1 {
      "test.use"(%arg6) : (index) -> ()
    } {target}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll %0 {factor = 2 : i64} : !transform.any_op
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c10 = arith.constant 10 : index
    scf.for %arg6 = %c1 to %c10 step %c4 {
      "test.use"(%arg6) : (index) -> ()
    } {target}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll %0 {factor = 2 : i64} : !transform.any_op
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    scf.for %arg6 = %c0 to %c0 step %c1 {
      "test.use"(%arg6) : (index) -> ()
    } {target}
    scf.for %arg6 = %arg0 to %arg0 step %arg2 {
      "test.use"(%arg6) : (index) -> ()
    } {target}
    scf.for %arg6 = %c4 to %c0 step %arg2 {
      "test.use"(%arg6) : (index) -> ()
    } {target}
    %0 = arith.addi %arg0, %c4 overflow<nsw> : index
    scf.for %arg6 = %arg0 to %0 step %c4 {
      "nsw"(%arg6) : (index) -> ()
    } {target}
    %1 = arith.addi %arg0, %c4 : index
    scf.for %arg6 = %arg0 to %1 step %c4 {
      "wrap"(%arg6) : (index) -> ()
    } {target}
    %2 = arith.addi %c4, %arg0 overflow<nsw> : index
    scf.for %arg6 = %arg0 to %2 step %c4 {
      "swapped"(%arg6) : (index) -> ()
    } {target}
    scf.for %arg6 = %c0 to %arg2 step %arg2 {
      "test.use"(%arg6) : (index) -> ()
    } {target}
    affine.for %arg6 = 0 to 1 {
      "test.use"(%arg6) : (index) -> ()
    } {target}
    scf.parallel (%arg6) = (%c0) to (%c1) step (%c1) {
      "test.use"(%arg6) : (index) -> ()
      scf.reduce 
    } {target}
    scf.forall (%arg6, %arg7) in (1, 1) {
      "test.use"(%arg6, %arg7) : (index, index) -> ()
    } {target}
    scf.forall (%arg6, %arg7) in (1, 2) {
      "test.use"(%arg6, %arg7) : (index, index) -> ()
    } {target}
    scf.forall (%arg6) in (0) {
      "test.use"(%arg6) : (index) -> ()
    } {target}
    %3 = scf.forall (%arg6, %arg7) = (2, %c1) to (4, %c2) step (2, %c4) shared_outs(%arg8 = %arg5) -> (tensor<?xf32>) {
      %4 = "test.use"(%arg6, %arg7, %arg8) : (index, index, tensor<?xf32>) -> tensor<2xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %4 into %arg8[%arg6] [2] [1] : tensor<2xf32> into tensor<?xf32>
      }
    } {target}
    "test.use"(%3) : (tensor<?xf32>) -> ()
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.loop.promote_if_one_iteration %0 : !transform.any_op
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %c10 = arith.constant 10 : index
    scf.for %arg6 = %c0 to %c10 step %c4 {
      %0 = affine.min affine_map<(d0) -> (4, -d0 + 10)>(%arg6)
      %1 = affine.min affine_map<(d0)[s0, s1] -> (s1, -d0 + s0)>(%arg6)[%c10, %c4]
      %2 = affine.min affine_map<(d0)[s0] -> (s0, -d0 + 10)>(%arg6)[%c2]
      %3 = affine.min affine_map<(d0) -> (3, -d0 + 10)>(%arg6)
      %4 = affine.min affine_map<(d0) -> (2, (-d0 + 10) ceildiv 2)>(%arg6)
      %5 = affine.min affine_map<(d0) -> (8, d0 * -2 + 20, 100)>(%arg6)
      scf.for %arg7 = %c0 to %c2 step %c1 {
        %6 = affine.min affine_map<(d0, d1) -> (d1 + 4, -d0 + d1 + 10)>(%arg6, %arg7)
        "test.use"(%6) : (index) -> ()
      }
      "test.use"(%0, %1, %2, %3, %4, %5) : (index, index, index, index, index, index) -> ()
    } {target}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.op<"scf.for">
      %peeled_loop, %remainder_loop = transform.loop.peel %0 {fail_if_already_divisible = true} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    scf.for %arg6 = %arg0 to %arg0 step %arg2 {
      "test.use"(%arg6) : (index) -> ()
    } {target}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.op<"scf.for">
      %peeled_loop, %remainder_loop = transform.loop.peel %0 : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    scf.for %arg6 = %c1 to %c2 step %c4 {
      "test.use"(%arg6) : (index) -> ()
    } {target}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.op<"scf.for">
      %peeled_loop, %remainder_loop = transform.loop.peel %0 : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c3_i32 = arith.constant 3 : i32
    %0 = scf.for %arg6 = %c0 to %arg1 step %c1 iter_args(%arg7 = %arg3) -> (i32) {
      "test.use"(%arg6, %arg2, %c4, %c3_i32, %arg0, %c0) : (index, index, index, i32, index, index) -> ()
      scf.yield %arg4 : i32
    } {target}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      %function, %call = transform.loop.outline %0 {func_name = "k"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c10 = arith.constant 10 : index
    scf.for %arg6 = %c0 to %c10 step %c1 {
      scf.for %arg7 = %c0 to %c4 step %c1 {
        "test.use"(%arg6, %arg7) : (index, index) -> ()
      }
    } {target}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.loop.coalesce %0 : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %arg6 = %c0 to %c1 step %c1 {
      scf.for %arg7 = %c0 to %arg0 step %c1 {
        "test.use"(%arg6, %arg7) : (index, index) -> ()
      }
    } {target}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.loop.coalesce %0 : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %0 = affine.apply affine_map<()[s0] -> (s0 * 8 + 2)>()[%arg1]
    scf.for %arg6 = %c2 to %0 step %c1 {
      scf.for %arg7 = %c0 to %c4 step %c2 {
        "test.use"(%arg6) : (index) -> ()
      }
    } {target}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.loop.coalesce %0 : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c10 = arith.constant 10 : index
    %dim = tensor.dim %arg5, %c0 : tensor<?xf32>
    scf.for %arg6 = %c0 to %dim step %c10 {
      %0 = affine.min affine_map<(d0)[s0] -> (10, -d0 + s0)>(%arg6)[%dim]
      scf.for %arg7 = %c0 to %0 step %c4 {
        %1 = affine.min affine_map<(d0, d1) -> (4, d1 - d0)>(%arg7, %0)
        "test.use"(%1) : (index) -> ()
      } {target}
    }
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.op<"scf.for">
      %peeled_loop, %remainder_loop = transform.loop.peel %0 : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %dim = tensor.dim %arg5, %c0 : tensor<?xf32>
    %0 = affine.apply affine_map<()[s0] -> (s0 ceildiv 10)>()[%dim]
    scf.forall (%arg6) in (%0) {
      %1 = affine.min affine_map<(d0)[s0] -> (10, d0 * -10 + s0)>(%arg6)[%dim]
      scf.for %arg7 = %c0 to %1 step %c4 {
        %2 = affine.min affine_map<(d0, d1) -> (4, d1 - d0)>(%arg7, %1)
        "test.use"(%2) : (index) -> ()
      } {target}
    }
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.op<"scf.for">
      %peeled_loop, %remainder_loop = transform.loop.peel %0 : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %vscale = vector.vscale
    %c4_vscale = arith.muli %vscale, %c4 : index
    %dim = tensor.dim %arg5, %c0 : tensor<?xf32>
    scf.for %arg6 = %c0 to %dim step %c4_vscale {
      %0 = affine.min affine_map<(d0)[s0, s1] -> (-d0 + s0, s1)>(%arg6)[%dim, %c4_vscale]
      %1 = affine.max affine_map<(d0)[s0, s1] -> (d0 - s0 + s1, 0)>(%arg6)[%dim, %c4_vscale]
      "test.use"(%0, %1) : (index, index) -> ()
    } {target}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.op<"scf.for">
      %peeled_loop, %remainder_loop = transform.loop.peel %0 : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c4 = arith.constant 4 : index
    %c10 = arith.constant 10 : index
    scf.for %arg6 = %arg0 to %arg1 step %c10 {
      %0 = arith.addi %arg6, %c10 : index
      %1 = arith.minsi %0, %arg1 : index
      scf.for %arg7 = %arg6 to %1 step %c4 {
        "test.use"(%arg7) : (index) -> ()
      } {target}
    }
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.op<"scf.for">
      %peeled_loop, %remainder_loop = transform.loop.peel %0 : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %c10 = arith.constant 10 : index
    scf.for %arg6 = %arg0 to %arg1 step %c10 {
      %0 = affine.min affine_map<(d0)[s0] -> (10, -d0 + s0)>(%arg6)[%arg1]
      scf.for %arg7 = %c0 to %0 step %arg2 {
        "test.use"(%arg7) : (index) -> ()
      } {target}
    }
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.op<"scf.for">
      %peeled_loop, %remainder_loop = transform.loop.peel %0 {peel_front = true} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c10 = arith.constant 10 : index
    %0 = scf.for %arg6 = %c1 to %c10 step %c4 iter_args(%arg7 = %arg3) -> (i32) {
      %1 = "test.use"(%arg6, %arg7) : (index, i32) -> i32
      scf.yield %1 : i32
    } {target}
    "test.use"(%0) : (i32) -> ()
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.op<"scf.for">
      %peeled_loop, %remainder_loop = transform.loop.peel %0 {peel_front = true} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %0 = scf.for %arg6 = %c0 to %arg1 step %c1 iter_args(%arg7 = %arg3) -> (i32) {
      %1 = "test.use"(%arg6, %arg7) : (index, i32) -> i32
      scf.for %arg8 = %c0 to %c4 step %c1 {
        "test.other"(%arg6, %1) : (index, i32) -> ()
      } {target}
      scf.yield %1 : i32
    } {target}
    "test.use"(%0) : (i32) -> ()
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll %0 {factor = 3 : i64} : !transform.any_op
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    %c7_i32 = arith.constant 7 : i32
    scf.for %arg6 = %c0_i32 to %arg4 step %c1_i32  : i32 {
      "test.use"(%arg6) : (i32) -> ()
    } {target}
    scf.for %arg6 = %c1_i32 to %c7_i32 step %c1_i32  : i32 {
      "test.use"(%arg6) : (i32) -> ()
    } {target}
    scf.for %arg6 = %c0 to %arg1 step %c1 {
    } {target}
    %dim = tensor.dim %arg5, %c0 : tensor<?xf32>
    scf.for %arg6 = %c0 to %dim step %arg2 {
      "test.use"(%arg6) : (index) -> ()
    } {target}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll %0 {factor = 2 : i64} : !transform.any_op
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    affine.for %arg6 = 3 to 4 {
      "test.use"(%arg6) : (index) -> ()
    } {target}
    scf.for %arg6 = %c0 to %c1 step %c1 {
      "test.use"(%arg6) : (index) -> ()
    } {target}
    scf.for %arg6 = %c0 to %c4 step %c1 {
      "test.use"(%arg6) : (index) -> ()
    } {target}
    affine.for %arg6 = 0 to %arg0 {
      "test.use"(%arg6) : (index) -> ()
    } {target}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.loop.unroll %0 {factor = 1 : i64} : !transform.any_op
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %dim = tensor.dim %arg5, %c0 : tensor<?xf32>
    %0 = scf.for %arg6 = %arg0 to %arg1 step %arg2 iter_args(%arg7 = %arg3) -> (i32) {
      %1 = scf.for %arg8 = %c0 to %dim step %c4 iter_args(%arg9 = %arg7) -> (i32) {
        %2 = "test.use"(%arg6, %arg8, %arg9) : (index, index, i32) -> i32
        scf.yield %2 : i32
      }
      scf.yield %1 : i32
    } {target}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.loop.coalesce %0 : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    affine.for %arg6 = 0 to 5 {
      affine.for %arg7 = 0 to %arg0 {
        affine.for %arg8 = 0 to 7 {
          "test.use"(%arg6, %arg7, %arg8) : (index, index, index) -> ()
        }
      }
    } {target}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.loop.coalesce %0 : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c0_i64 = arith.constant 0 : i64
    %c1_i64 = arith.constant 1 : i64
    %c2_i64 = arith.constant 2 : i64
    %c9_i64 = arith.constant 9 : i64
    %0 = arith.extsi %arg3 : i32 to i64
    scf.for %arg6 = %c0_i64 to %c9_i64 step %c2_i64  : i64 {
      scf.for %arg7 = %c1_i64 to %0 step %c2_i64  : i64 {
        "test.use"(%arg6, %arg7) : (i64, i64) -> ()
      }
    } {target}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.loop.coalesce %0 : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    %c2_i32 = arith.constant 2 : i32
    %c9_i32 = arith.constant 9 : i32
    scf.for %arg6 = %c0_i32 to %c9_i32 step %c2_i32  : i32 {
      scf.for %arg7 = %c1_i32 to %c9_i32 step %c1_i32  : i32 {
        scf.for %arg8 = %c0_i32 to %c1_i32 step %c1_i32  : i32 {
          scf.for %arg9 = %c0_i32 to %c9_i32 step %c1_i32  : i32 {
            "test.use"(%arg6, %arg7, %arg8, %arg9) : (i32, i32, i32, i32) -> ()
          }
        }
      }
    } {target}
    scf.for %arg6 = %c0_i32 to %c1_i32 step %c1_i32  : i32 {
      scf.for %arg7 = %c0_i32 to %c1_i32 step %c1_i32  : i32 {
        "test.use"(%arg6, %arg7) : (i32, i32) -> ()
      }
    } {target}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.loop.coalesce %0 : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %0 = "test.condition"() : () -> i1
    %1 = scf.if %0 -> (i32) {
      %2 = "test.use"() : () -> i32
      scf.yield %2 : i32
    } else {
      scf.yield %arg3 : i32
    } {target}
    "test.use"(%1) : (i32) -> ()
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.scf.take_assumed_branch %0 : (!transform.any_op) -> ()
      transform.yield 
    }
  }
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32, %arg5: tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    scf.for %arg6 = %c0 to %c4 step %c1 {
      scf.for %arg7 = %c0 to %arg1 step %c1 {
        "test.use"(%arg7, %arg6) : (index, index) -> ()
      } {target}
    } {target}
    scf.forall (%arg6) in (%arg0) {
      "test.use"(%arg6, %arg3) : (index, i32) -> ()
    } {target}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
      %0 = transform.structured.match attributes {target} in %arg0 : (!transform.any_op) -> !transform.any_op
      %function, %call = transform.loop.outline %0 {func_name = "k"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
