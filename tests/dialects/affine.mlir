#map = affine_map<()[s0] -> (s0, 1)>
#map1 = affine_map<(d0) -> (d0, 4)>
#map2 = affine_map<(d0) -> (d0)>
#map3 = affine_map<(d0)[s0] -> (d0 floordiv 2 - s0)>
#map4 = affine_map<(d0) -> (d0, 8)>
#map5 = affine_map<()[s0] -> (s0, 0)>
#set = affine_set<(d0)[s0] : (d0 - s0 >= 0)>
module {
  func.func @loops(%arg0: index, %arg1: f32) {
    affine.for %arg2 = max #map()[%arg0] to min #map1(%arg0) step 2 {
      affine.if #set(%arg2)[%arg0] {
      } else {
      } {note}
      affine.if #set(%arg2)[%arg0] {
      }
      %2 = affine.if #set(%arg2)[%arg0] -> f32 {
        affine.yield %arg1 : f32
      } else {
        affine.yield %arg1 : f32
      }
      affine.for %arg3 = #map2(%arg2) to -3 {
      }
    }
    %0 = affine.for %arg2 = %arg0 to 10 iter_args(%arg3 = %arg1) -> (f32) {
      affine.yield %arg3 : f32
    } {note}
    affine.parallel (%arg2, %arg3) = (0, max(%arg0, 1)) to (symbol(%arg0), min(4, symbol(%arg0) + 1)) step (1, 2) {
    }
    %1 = affine.parallel (%arg2) = (0) to (4) reduce ("maximumf") -> (f32) {
      affine.yield %arg1 : f32
    }
    return
  }
  func.func @indices(%arg0: index, %arg1: index) {
    %0 = affine.apply #map3(%arg0)[%arg1]
    %1 = affine.min #map4(%arg0) {note}
    %2 = affine.max #map5()[%arg0]
    %3:2 = affine.delinearize_index %arg0 into (4, %arg1) : index, index
    %4 = affine.linearize_index disjoint [%arg0, %arg1] by (4, %arg0) : index
    %5 = affine.linearize_index [%arg0, %arg1] by (4) : index
    return
  }
  func.func @memory(%arg0: memref<?x4xf32>, %arg1: memref<1xi32>, %arg2: memref<f32>, %arg3: index, %arg4: index) {
    %0 = affine.load %arg0[%arg3 * 2 + symbol(%arg4), %arg3 mod 4] : memref<?x4xf32>
    affine.store %0, %arg2[] {note} : memref<f32>
    %1 = affine.vector_load %arg0[%arg3, 0] : memref<?x4xf32>, vector<2xf32>
    affine.vector_store %1, %arg0[%arg4, %arg3] : memref<?x4xf32>, vector<2xf32>
    affine.prefetch %arg0[%arg3, 1], write, locality<2>, instr : memref<?x4xf32>
    affine.dma_start %arg0[%arg3, 0], %arg0[0, %arg4], %arg1[0], %arg3 : memref<?x4xf32>, memref<?x4xf32>, memref<1xi32>
    affine.dma_start %arg2[], %arg2[], %arg1[%arg3], %arg3, %arg4, %arg4 : memref<f32>, memref<f32>, memref<1xi32>
    affine.dma_wait %arg1[0], %arg3 : memref<1xi32>
    return
  }
}

