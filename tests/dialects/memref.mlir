#map = affine_map<(d0)[s0] -> (d0 + s0)>
module {
  memref.global "private" constant @table : memref<2xf32> = dense<[1.000000e+00, 2.000000e+00]> {alignment = 64 : i64}
  memref.global @scratch : memref<2xf32> = uninitialized
  memref.global "private" @elsewhere : memref<i1>
  func.func @lifetimes(%arg0: index, %arg1: f32) {
    %alloc = memref.alloc(%arg0) {alignment = 16 : i64} : memref<?xf32>
    %alloc_0 = memref.alloc()[%arg0] : memref<4xf32, #map, 3>
    %alloca = memref.alloca() : memref<f32>
    %0 = memref.realloc %alloc(%arg0) : memref<?xf32> to memref<?xf32>
    %1 = memref.realloc %0 : memref<?xf32> to memref<2xf32>
    %2 = memref.get_global @table : memref<2xf32>
    memref.copy %2, %1 : memref<2xf32> to memref<2xf32>
    memref.dealloc %1 : memref<2xf32>
    memref.alloca_scope  {
    }
    %3 = memref.alloca_scope  -> (f32) {
      memref.alloca_scope.return %arg1 : f32
    }
    return
  }
  func.func @accesses(%arg0: memref<?x4xf32>, %arg1: memref<1xi32>, %arg2: index) {
    %0 = memref.load %arg0[%arg2, %arg2] {nontemporal = true} : memref<?x4xf32>
    memref.store %0, %arg0[%arg2, %arg2] {alignment = 4 : i64} : memref<?x4xf32>
    %1 = memref.atomic_rmw minnumf %0, %arg0[%arg2, %arg2] : (f32, memref<?x4xf32>) -> f32
    %2 = memref.generic_atomic_rmw %arg0[%arg2, %arg2] : memref<?x4xf32> {
    ^bb0(%arg3: f32):
      memref.atomic_yield %arg3 : f32
    }
    memref.prefetch %arg0[%arg2, %arg2], read, locality<1>, data : memref<?x4xf32>
    memref.dma_start %arg0[%arg2, %arg2], %arg0[%arg2, %arg2], %arg2, %arg1[%arg2] : memref<?x4xf32>, memref<?x4xf32>, memref<1xi32>
    memref.dma_start %arg0[%arg2, %arg2], %arg0[%arg2, %arg2], %arg2, %arg1[%arg2], %arg2, %arg2 : memref<?x4xf32>, memref<?x4xf32>, memref<1xi32>
    memref.dma_wait %arg1[%arg2], %arg2 : memref<1xi32>
    return
  }
  func.func @views(%arg0: memref<?x4xf32>, %arg1: memref<64xi8>, %arg2: memref<1xindex>, %arg3: index) {
    %cast = memref.cast %arg0 : memref<?x4xf32> to memref<*xf32>
    %memspacecast = memref.memory_space_cast %arg0 : memref<?x4xf32> to memref<?x4xf32, 1>
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<?x4xf32> into memref<?xf32>
    %expand_shape = memref.expand_shape %collapse_shape [[0, 1]] output_shape [%arg3, 2] : memref<?xf32> into memref<?x2xf32>
    %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [%arg3], sizes: [2], strides: [3] : memref<?x4xf32> to memref<2xf32, strided<[3], offset: ?>>
    %reshape = memref.reshape %arg0(%arg2) : (memref<?x4xf32>, memref<1xindex>) -> memref<?xf32>
    %subview = memref.subview %arg0[%arg3, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
    %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<?x4xf32> to memref<4x?xf32, strided<[1, 4]>>
    %view = memref.view %arg1[%arg3][%arg3] : memref<64xi8> to memref<?xf32>
    %assume_align = memref.assume_alignment %arg0, 8 : memref<?x4xf32>
    %0:2 = memref.distinct_objects %arg0, %arg1 : memref<?x4xf32>, memref<64xi8>
    %dim = memref.dim %arg0, %arg3 : memref<?x4xf32>
    %1 = memref.rank %cast : memref<*xf32>
    %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<?x4xf32> -> index
    %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<?x4xf32> -> memref<f32>, index, index, index, index, index
    memref.store %sizes#1, %arg2[%strides#0] : memref<1xindex>
    return
  }
}

