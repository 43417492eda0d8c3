#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
#map3 = affine_map<() -> (0)>
#map4 = affine_map<(d0, d1) -> (d1, 0, d0)>
module {
  func.func @shapes(%arg0: vector<4xf32>, %arg1: f32, %arg2: vector<4x4xf32>, %arg3: memref<4x4xf32>, %arg4: vector<f32>) {
    %0 = vector.bitcast %arg0 : vector<4xf32> to vector<4xi32>
    %1 = vector.broadcast %arg1 : f32 to vector<4xf32>
    %2 = vector.shape_cast %arg2 : vector<4x4xf32> to vector<16xf32>
    %3 = vector.transpose %arg2, [1, 0] : vector<4x4xf32> to vector<4x4xf32>
    %4 = vector.type_cast %arg3 : memref<4x4xf32> to memref<vector<4x4xf32>>
    %5 = vector.interleave %arg0, %arg0 : vector<4xf32> -> vector<8xf32>
    %res1, %res2 = vector.deinterleave %arg0 : vector<4xf32> -> vector<2xf32>
    %6 = vector.shuffle %arg4, %arg4 [0, 1, 0] : vector<f32>, vector<f32>
    %7 = vector.shuffle %arg2, %arg2 [7, -1] : vector<4x4xf32>, vector<4x4xf32>
    %8 = vector.step : vector<4xindex>
    %vscale = vector.vscale
    return
  }
  func.func @elements(%arg0: vector<4x4xf32>, %arg1: index, %arg2: vector<f32>, %arg3: vector<4xf32>, %arg4: vector<[4]xf32>, %arg5: f32) {
    %0 = vector.extract %arg0[%arg1, 1] : f32 from vector<4x4xf32>
    %1 = vector.extract %arg2[] : f32 from vector<f32>
    %2 = vector.insert %arg3, %arg0 [%arg1] : vector<4xf32> into vector<4x4xf32>
    %3 = vector.extract_strided_slice %arg3 {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
    %4 = vector.insert_strided_slice %arg3, %arg0 {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<4x4xf32>
    %5 = vector.scalable.extract %arg4[0] : vector<4xf32> from vector<[4]xf32>
    %6 = vector.scalable.insert %arg3, %arg4[0] : vector<4xf32> into vector<[4]xf32>
    %7 = vector.from_elements %arg5, %arg5 : vector<2xf32>
    %8:4 = vector.to_elements %arg3 : vector<4xf32>
    return
  }
  func.func @arithmetic(%arg0: vector<4xf32>, %arg1: vector<4x4xf32>, %arg2: vector<[4]xf32>, %arg3: f32, %arg4: vector<4xi32>) {
    %0 = vector.fma %arg0, %arg0, %arg0 : vector<4xf32>
    %1 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg1, %arg0, %arg0 {note} : vector<4x4xf32>, vector<4xf32> into vector<4xf32>
    %2 = vector.outerproduct %arg0, %arg2 : vector<4xf32>, vector<[4]xf32>
    %3 = vector.outerproduct %arg0, %arg0, %arg1 {kind = #vector.kind<add>} : vector<4xf32>, vector<4xf32>
    %4 = vector.outerproduct %arg0, %arg3, %arg0 {kind = #vector.kind<mul>} : vector<4xf32>, f32
    %5 = vector.reduction <xor>, %arg4 : vector<4xi32> into i32
    %6 = vector.reduction <add>, %arg0, %arg3 fastmath<reassoc> : vector<4xf32> into f32
    %7 = vector.multi_reduction <maximumf>, %arg1, %arg0 [1] : vector<4x4xf32> to vector<4xf32>
    %dest, %accumulated_value = vector.scan <add>, %arg1, %arg0 {inclusive = true, reduction_dim = 0 : i64} : vector<4x4xf32>, vector<4xf32>
    return
  }
  func.func @memory(%arg0: memref<4x4xf32>, %arg1: index, %arg2: vector<4xf32>, %arg3: vector<4xi1>, %arg4: tensor<4x4xf32>, %arg5: vector<4xi32>) {
    %0 = vector.load %arg0[%arg1, %arg1] {alignment = 4 : i64, nontemporal = true} : memref<4x4xf32>, vector<4xf32>
    vector.store %arg2, %arg0[%arg1, %arg1] : memref<4x4xf32>, vector<4xf32>
    %1 = vector.maskedload %arg0[%arg1, %arg1], %arg3, %arg2 : memref<4x4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.maskedstore %arg0[%arg1, %arg1], %arg3, %arg2 : memref<4x4xf32>, vector<4xi1>, vector<4xf32>
    %2 = vector.expandload %arg0[%arg1, %arg1], %arg3, %arg2 : memref<4x4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.compressstore %arg0[%arg1, %arg1], %arg3, %arg2 : memref<4x4xf32>, vector<4xi1>, vector<4xf32>
    %3 = vector.gather %arg4[%arg1, %arg1] [%arg5], %arg3, %arg2 : tensor<4x4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.scatter %arg0[%arg1, %arg1] [%arg5], %arg3, %arg2 : memref<4x4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
    %4 = vector.scatter %arg4[%arg1, %arg1] [%arg5], %arg3, %arg2 : tensor<4x4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<4x4xf32>
    return
  }
  func.func @transfers(%arg0: tensor<4x4xf32>, %arg1: index, %arg2: f32, %arg3: vector<4xi1>, %arg4: memref<4x4xvector<4xf32>>, %arg5: vector<4xf32>, %arg6: tensor<f32>, %arg7: vector<2x4xi1>, %arg8: vector<[4]xf32>, %arg9: vector<[4]xi1>, %arg10: memref<4x4xf32>) {
    %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2, %arg3 {note} : tensor<4x4xf32>, vector<4xf32>
    %1 = vector.transfer_read %arg4[%arg1, %arg1], %arg5 : memref<4x4xvector<4xf32>>, vector<4x4xf32>
    %2 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 : tensor<4x4xf32>, vector<f32>
    %3 = vector.transfer_read %arg6[], %arg2 {in_bounds = [true], permutation_map = #map3} : tensor<f32>, vector<1xf32>
    %4 = vector.transfer_read %arg0[%arg1, %arg1], %arg2, %arg7 {in_bounds = [true, false, true], permutation_map = #map4} : tensor<4x4xf32>, vector<4x3x2xf32>
    %5 = vector.transfer_write %arg8, %arg0[%arg1, %arg1], %arg9 : vector<[4]xf32>, tensor<4x4xf32>
    vector.transfer_write %arg5, %arg10[%arg1, %arg1] {in_bounds = [true]} : vector<4xf32>, memref<4x4xf32>
    return
  }
  func.func @masks(%arg0: index, %arg1: vector<4xi1>, %arg2: vector<4xf32>, %arg3: tensor<4x4xf32>, %arg4: f32, %arg5: memref<4x4xf32>) {
    %0 = vector.constant_mask [2] : vector<4xi1>
    %1 = vector.create_mask %arg0 : vector<4xi1>
    %2 = vector.mask %arg1, %arg2 { vector.transfer_read %arg3[%arg0, %arg0], %arg4 : tensor<4x4xf32>, vector<4xf32> } {note} : vector<4xi1> -> vector<4xf32>
    vector.mask %arg1 { vector.transfer_write %arg2, %arg5[%arg0, %arg0] : vector<4xf32>, memref<4x4xf32> } : vector<4xi1>
    %3 = vector.mask %arg1 { vector.yield %arg2 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    vector.mask %arg1 { vector.yield } : vector<4xi1>
    return
  }
  func.func @printing(%arg0: vector<4xf32>, %arg1: f32) {
    vector.print %arg0 : vector<4xf32>
    vector.print %arg1 : f32 punctuation <comma>
    vector.print punctuation <open>
    vector.print str "done"
    vector.print
    return
  }
}
