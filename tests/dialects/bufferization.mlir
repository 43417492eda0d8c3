module {
  func.func @buffers(%arg0: index, %arg1: tensor<4x4xf32>, %arg2: memref<4x4xf32>, %arg3: i1) {
    %0 = bufferization.alloc_tensor(%arg0) size_hint=%arg0 {memory_space = 1 : i64} : tensor<?xf32>
    %1 = bufferization.alloc_tensor() copy(%arg1) : tensor<4x4xf32>
    %2 = bufferization.clone %arg2 : memref<4x4xf32> to memref<4x4xf32>
    %3:2 = bufferization.dealloc (%arg2 : memref<4x4xf32>) if (%arg3) retain (%arg2, %arg2 : memref<4x4xf32>, memref<4x4xf32>)
    %4 = bufferization.dealloc retain (%arg2 : memref<4x4xf32>)
    bufferization.dealloc
    bufferization.dealloc_tensor %arg1 : tensor<4x4xf32>
    %5 = bufferization.materialize_in_destination %arg1 in %arg1 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    bufferization.materialize_in_destination %arg1 in restrict writable %arg2 : (tensor<4x4xf32>, memref<4x4xf32>) -> ()
    %6 = bufferization.to_buffer %arg1 read_only : tensor<4x4xf32> to memref<4x4xf32>
    %7 = bufferization.to_tensor %arg2 restrict writable : memref<4x4xf32> to tensor<4x4xf32>
    return
  }
}
