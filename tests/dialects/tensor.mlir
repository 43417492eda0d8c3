module {
  func.func @shapes(%arg0: tensor<4x4xf32>, %arg1: tensor<?x4xf32>, %arg2: tensor<?xf32>, %arg3: index, %arg4: tensor<1xindex>) {
    %0 = tensor.bitcast %arg0 : tensor<4x4xf32> to tensor<4x4xi32>
    %cast = tensor.cast %arg0 : tensor<4x4xf32> to tensor<?x4xf32>
    %collapsed = tensor.collapse_shape %arg1 [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
    %expanded = tensor.expand_shape %arg2 [[0, 1]] output_shape [%arg3, 4] : tensor<?xf32> into tensor<?x4xf32>
    %concat = tensor.concat dim(0) %arg0, %arg1 : (tensor<4x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
    %dim = tensor.dim {note} %arg2, %arg3 : tensor<?xf32>
    %rank = tensor.rank %arg0 : tensor<4x4xf32>
    %reshape = tensor.reshape %arg0(%arg4) : (tensor<4x4xf32>, tensor<1xindex>) -> tensor<?xf32>
    return
  }
  func.func @elements(%arg0: index, %arg1: tensor<4x4xf32>, %arg2: f32, %arg3: tensor<?xf32>, %arg4: tensor<2x1xindex>, %arg5: tensor<2x1x4xf32>) {
    %0 = tensor.empty(%arg0) : tensor<?xf32>
    %extracted = tensor.extract %arg1[%arg0, %arg0] : tensor<4x4xf32>
    %inserted = tensor.insert %arg2 into %arg3[%arg0] : tensor<?xf32>
    %from_elements = tensor.from_elements %arg2, %arg2 : tensor<2xf32>
    %splat = tensor.splat %arg2 : tensor<4x4xf32>
    %splat_0 = tensor.splat %arg2[%arg0] : tensor<?xf32>
    %generated = tensor.generate %arg0 {
    ^bb0(%arg6: index):
      tensor.yield %arg2 : f32
    } : tensor<?xf32>
    %gather = tensor.gather %arg1[%arg4] gather_dims([0]) : (tensor<4x4xf32>, tensor<2x1xindex>) -> tensor<2x1x4xf32>
    %scatter = tensor.scatter %arg5 into %arg1[%arg4] scatter_dims([0]) unique : (tensor<2x1x4xf32>, tensor<4x4xf32>, tensor<2x1xindex>) -> tensor<4x4xf32>
    return
  }
  func.func @slices(%arg0: tensor<4x4xf32>, %arg1: index, %arg2: tensor<?xf32>, %arg3: f32) {
    %extracted_slice = tensor.extract_slice %arg0[%arg1, 0] [1, %arg1] [1, 1] : tensor<4x4xf32> to tensor<?xf32>
    %inserted_slice = tensor.insert_slice %arg2 into %arg0[%arg1, 0] [1, %arg1] [1, 1] : tensor<?xf32> into tensor<4x4xf32>
    %padded = tensor.pad %arg2 nofold low[%arg1] high[2] {
    ^bb0(%arg4: index):
      tensor.yield %arg3 : f32
    } {note} : tensor<?xf32> to tensor<?xf32>
    %0 = scf.forall (%arg4) in (4) shared_outs(%arg5 = %arg0) -> (tensor<4x4xf32>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %arg2 into %arg5[%arg4, 0] [1, %arg1] [1, 1] : tensor<?xf32> into tensor<4x4xf32>
      }
    }
    return
  }
}
