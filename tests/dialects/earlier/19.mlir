// Syntax of MLIR 19 that 22 no longer has, as 19 prints it.
module {
  func.func @buffers(%arg0: tensor<4xf32>, %arg1: memref<4xf32>) -> tensor<4xf32> {
    %0 = bufferization.to_memref %arg0 : memref<4xf32>
    %1 = bufferization.to_memref %arg0 read_only : memref<4xf32>
    %2 = bufferization.to_tensor %arg1 restrict writable : memref<4xf32>
    return %2 : tensor<4xf32>
  }
}

// -----
module {
  func.func @packs(%arg0: tensor<8x8xf32>, %arg1: tensor<2x2x4x4xf32>, %arg2: f32) {
    %pack = tensor.pack %arg0 padding_value(%arg2 : f32) inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %arg1 : tensor<8x8xf32> -> tensor<2x2x4x4xf32>
    %unpack = tensor.unpack %pack outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %arg0 : tensor<2x2x4x4xf32> -> tensor<8x8xf32>
    return
  }
}

// -----
module {
  func.func @vectors(%arg0: vector<4xf32>, %arg1: vector<f32>, %arg2: i32, %arg3: f32, %arg4: index) {
    %0 = vector.extractelement %arg0[%arg2 : i32] : vector<4xf32>
    %1 = vector.extractelement %arg1[] : vector<f32>
    %2 = vector.insertelement %arg3, %arg0[%arg2 : i32] : vector<4xf32>
    %3 = vector.splat %arg3 : vector<4xf32>
    %4 = vector.flat_transpose %arg0 {columns = 2 : i32, rows = 2 : i32} : vector<4xf32> -> vector<4xf32>
    %5 = vector.matrix_multiply %arg0, %arg0 {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %6 = vector.shuffle %arg0, %arg0 [0, 5] : vector<4xf32>, vector<4xf32>
    %7 = vector.constant_mask [2] : vector<4xi1>
    %8 = vector.multi_reduction <add>, %arg0, %arg3 [0] : vector<4xf32> to f32
    return
  }
}

// -----
module {
  func.func @warp(%arg0: index, %arg1: vector<4xf32>) {
    %0 = vector.warp_execute_on_lane_0(%arg0)[32] -> (vector<4xf32>) {
      vector.yield %arg1 : vector<4xf32>
    }
    %1:2 = affine.delinearize_index %arg0 into (%arg0, %arg0) : index, index
    return
  }
}

// -----
module {
  func.func @named(%arg0: tensor<4x4xf32>, %arg1: tensor<2x4x4xf32>, %arg2: tensor<4x4xi32>) {
    %0 = linalg.matmul_transpose_a ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %1 = linalg.matmul_transpose_b ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %2 = linalg.batch_matmul_transpose_a ins(%arg1, %arg1 : tensor<2x4x4xf32>, tensor<2x4x4xf32>) outs(%arg1 : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
    %3 = linalg.batch_matmul_transpose_b ins(%arg1, %arg1 : tensor<2x4x4xf32>, tensor<2x4x4xf32>) outs(%arg1 : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
    %4 = linalg.elemwise_unary {fun = #linalg.unary_fn<abs>} ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %5 = linalg.elemwise_binary {fun = #linalg.binary_fn<mul>} ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    return
  }
}

// -----
module {
  func.func @map(%arg0: tensor<4xf32>) {
    %mapped = linalg.map ins(%arg0 : tensor<4xf32>) outs(%arg0 : tensor<4xf32>)
      (%in: f32) {
        %0 = arith.addf %in, %in : f32
        %1 = arith.mulf %0, %in : f32
        linalg.yield %1 : f32
      }
    %mapped_0 = linalg.map { math.absf } ins(%arg0 : tensor<4xf32>) outs(%arg0 : tensor<4xf32>)
    return
  }
}

// -----
module {
  func.func @winograd(%arg0: tensor<2x3x3x5xf32>, %arg1: tensor<6x6x5x2xf32>) {
    %0 = linalg.winograd_filter_transform m(4) r(3) ins(%arg0 : tensor<2x3x3x5xf32>) outs(%arg1 : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
    return
  }
}
