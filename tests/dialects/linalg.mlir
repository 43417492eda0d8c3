#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
#map2 = affine_map<(d0) -> (d0)>
module {
  func.func @generic(%arg0: tensor<?x?xf32>, %arg1: tensor<?xf32>, %arg2: memref<?xf32>) {
    %0 = linalg.generic {doc = "d", indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"], library_call = "l"} ins(%arg0 : tensor<?x?xf32>) outs(%arg1 : tensor<?xf32>) attrs =  {note} {
    ^bb0(%in: f32, %out: f32):
      %1 = linalg.index 1 : index
      linalg.yield %in {note} : f32
    } -> tensor<?xf32>
    linalg.generic {indexing_maps = [#map2], iterator_types = ["parallel"]} outs(%arg2 : memref<?xf32>) {
    ^bb0(%out: f32):
      linalg.yield %out : f32
    }
    return
  }
  func.func @map_and_reduce(%arg0: tensor<?xf32>, %arg1: memref<?xf32>, %arg2: tensor<?xi32>, %arg3: tensor<?x?xf32>) {
    %mapped = linalg.map { math.exp } ins(%arg0 : tensor<?xf32>) outs(%arg0 : tensor<?xf32>)
    linalg.map { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%arg1, %arg1 : memref<?xf32>, memref<?xf32>) outs(%arg1 : memref<?xf32>) {note}
    %mapped_0 = linalg.map { arith.addi {overflowFlags = #arith.overflow<none>} } ins(%arg2, %arg2 : tensor<?xi32>, tensor<?xi32>) outs(%arg2 : tensor<?xi32>)
    %mapped_1 = linalg.map ins(%arg0, %arg0 : tensor<?xf32>, tensor<?xf32>) outs(%arg0 : tensor<?xf32>)
      (%in: f32, %in_5: f32, %init: f32) {
        %0 = arith.subf %in_5, %in : f32
        linalg.yield %0 : f32
      }
    %mapped_2 = linalg.map outs(%arg0 : tensor<?xf32>)
      (%init: f32) {
        linalg.yield %init : f32
      }
    %reduced = linalg.reduce { arith.addf } ins(%arg3 : tensor<?x?xf32>) outs(%arg0 : tensor<?xf32>) dimensions = [1]  {note}
    %reduced_3 = linalg.reduce ins(%arg3 : tensor<?x?xf32>) outs(%arg0 : tensor<?xf32>) dimensions = [0] 
      (%in: f32, %init: f32) {
        %0 = arith.subf %in, %init : f32
        linalg.yield %0 : f32
      }
    %reduced_4:2 = linalg.reduce ins(%arg3, %arg3 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%arg0, %arg0 : tensor<?xf32>, tensor<?xf32>) dimensions = [1] 
      (%in: f32, %in_5: f32, %init: f32, %init_6: f32) {
        linalg.yield %in, %in_5 : f32, f32
      }
    return
  }
  func.func @layouts(%arg0: tensor<?x?xf32>, %arg1: tensor<?xf32>, %arg2: memref<?xf32>, %arg3: memref<?x?xf32>, %arg4: f32, %arg5: index, %arg6: tensor<?x?x8x?xf32>) {
    %transposed = linalg.transpose ins(%arg0 : tensor<?x?xf32>) outs(%arg0 : tensor<?x?xf32>) permutation = [1, 0]  {note}
    %broadcasted = linalg.broadcast ins(%arg1 : tensor<?xf32>) outs(%arg0 : tensor<?x?xf32>) dimensions = [1] 
    linalg.broadcast ins(%arg2 : memref<?xf32>) outs(%arg3 : memref<?x?xf32>) dimensions = [0] 
    %pack = linalg.pack %arg0 padding_value(%arg4 : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [8, %arg5] into %arg6 : tensor<?x?xf32> -> tensor<?x?x8x?xf32>
    %unpack = linalg.unpack %arg6 inner_dims_pos = [0, 1] inner_tiles = [8, %arg5] into %arg0 : tensor<?x?x8x?xf32> -> tensor<?x?xf32>
    return
  }
  func.func @aggregates(%arg0: tensor<?x?xf32>, %arg1: memref<?x?xf32>, %arg2: tensor<2x3x3x5xf32>, %arg3: tensor<6x6x5x2xf32>, %arg4: tensor<2x6x6x5xf32>, %arg5: tensor<6x6x1x1x2x5xf32>, %arg6: tensor<6x6x1x1x2x2xf32>, %arg7: tensor<2x4x4x2xf32>) {
    %0 = linalg.softmax dimension(1) ins(%arg0 : tensor<?x?xf32>) outs(%arg0 : tensor<?x?xf32>) -> tensor<?x?xf32>
    linalg.softmax dimension(0) ins(%arg1 : memref<?x?xf32>) outs(%arg1 : memref<?x?xf32>)
    %1 = linalg.winograd_filter_transform fmr(F_4_3) ins(%arg2 : tensor<2x3x3x5xf32>) outs(%arg3 : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
    %2 = linalg.winograd_input_transform fmr(F_4_3) ins(%arg4 : tensor<2x6x6x5xf32>) outs(%arg5 : tensor<6x6x1x1x2x5xf32>) -> tensor<6x6x1x1x2x5xf32>
    %3 = linalg.winograd_output_transform fmr(F_4_3) ins(%arg6 : tensor<6x6x1x1x2x2xf32>) outs(%arg7 : tensor<2x4x4x2xf32>) -> tensor<2x4x4x2xf32>
    return
  }
}
