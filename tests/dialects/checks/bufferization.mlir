func.func @invalid() {
  // expected-error @+1 {{needs 1 'dynamic_sizes' for tensor<?xf32>, not 0}}
  %0 = bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----

func.func @invalid(%t: tensor<4xf32>) {
  // expected-error @+1 {{can't change the shape or the element type, from tensor<4xf32> to memref<5xf32>}}
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<5xf32>
  return
}

// -----

func.func @invalid(%t: tensor<4xf32>, %m: memref<4xf32>) {
  // expected-error @+1 {{must be 'writable' just if its 'dest' is a memref: 'dest' is memref<4xf32>, 'writable' is false}}
  bufferization.materialize_in_destination %t in %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

// -----

func.func @invalid(%m: memref<4xf32>, %c: i1) {
  // expected-error @+1 {{needs 1 'conditions', one for each memref, not 2}}
  bufferization.dealloc (%m : memref<4xf32>) if (%c, %c)
  return
}
