func.func @invalid(%i: index) {
  // expected-error @+1 {{needs 0 'dynamicSizes' for tensor<4xf32>, not 1}}
  %0 = tensor.empty(%i) : tensor<4xf32>
  return
}

// -----

func.func @invalid(%t: tensor<4x4xf32>, %i: index) {
  // expected-error @+1 {{needs 2 'indices' for tensor<4x4xf32>, not 1}}
  %0 = tensor.extract %t[%i] : tensor<4x4xf32>
  return
}

// -----

func.func @invalid(%t: tensor<4xf32>) {
  // expected-error @+1 {{can't change the element type, from tensor<4xf32> to tensor<4xi32>}}
  %0 = tensor.cast %t : tensor<4xf32> to tensor<4xi32>
  return
}

// -----

func.func @invalid(%t: tensor<4xf32>) {
  // expected-error @+1 {{can't change the width, from tensor<4xf32> to tensor<4xi8>}}
  %0 = tensor.bitcast %t : tensor<4xf32> to tensor<4xi8>
  return
}

// -----

func.func @invalid(%t: tensor<8xf32>) {
  // expected-error @+1 {{reaches index 8 in dimension 0, which is outside tensor<8xf32>}}
  %0 = tensor.extract_slice %t[2] [4] [2] : tensor<8xf32> to tensor<4xf32>
  return
}

// -----

func.func @invalid(%t: tensor<8x8xf32>) {
  // expected-error @+1 {{needs a slice of the 'sizes' [2, 4], less any that are 1, not tensor<4xf32>}}
  %0 = tensor.extract_slice %t[0, 0] [2, 4] [1, 1] : tensor<8x8xf32> to tensor<4xf32>
  return
}

// -----

func.func @invalid(%t: tensor<8x8xf32>) {
  // expected-error @+1 {{needs 2 entries in 'static_offsets', not 1}}
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<8x8xf32> to tensor<2xf32>
  return
}

// -----

func.func @valid(%t: tensor<8x8x8xf32>, %i: index) {
  %0 = tensor.extract_slice %t[7, %i, 0] [1, %i, 1] [1, 1, 1] : tensor<8x8x8xf32> to tensor<?x1xf32>
  return
}

// -----

func.func @invalid(%s: tensor<2xf32>, %t: tensor<8xf32>) {
  // expected-error @+1 {{needs 'static_offsets' that are not negative, not -1}}
  %0 = tensor.insert_slice %s into %t[-1] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return
}

// -----

func.func @invalid(%t: tensor<2x3xf32>) {
  // expected-error @+1 {{needs a 'reassociation' of the dimensions of tensor<2x3xf32> in order, not [[1, 0]]}}
  %0 = tensor.collapse_shape %t [[1, 0]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @invalid(%t: tensor<?x3xf32>) {
  // expected-error @+1 {{needs dimension 0 of tensor<6xf32> to be ?, the product of its group}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @invalid(%t: tensor<6xf32>) {
  // expected-error @+1 {{needs dimension 0 of tensor<6xf32> to be 8, the product of its group}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [2, 4] : tensor<6xf32> into tensor<2x4xf32>
  return
}

// -----

func.func @invalid(%t: tensor<2xf32>) {
  // expected-error @+1 {{needs 'inputs' that add up to 5 in dimension 0, not [tensor<2xf32>, tensor<2xf32>]}}
  %0 = tensor.concat dim(0) %t, %t : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @valid(%t: tensor<2xf32>, %u: tensor<?xf32>) {
  %0 = tensor.concat dim(0) %t, %u : (tensor<2xf32>, tensor<?xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @invalid(%t: tensor<2xf32>, %v: f32) {
  // expected-error @+1 {{pads dimension 0 to 4, but its result is tensor<5xf32>}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<5xf32>
  return
}

// -----

func.func @invalid(%v: i32) {
  // expected-error @+1 {{needs a body that ends with a 'tensor.yield' of f32}}
  %0 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<2xf32>
  return
}

// -----

func.func @invalid(%t: tensor<4x5xf32>, %c: tensor<3x1xindex>) {
  // expected-error @+1 {{needs the slices of tensor<4x5xf32> at tensor<3x1xindex>, not tensor<3x4xf32>}}
  %0 = tensor.gather %t[%c] gather_dims([0]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3x4xf32>
  return
}

// -----

func.func @invalid(%s: tensor<3x5xf32>, %t: tensor<4x5xf32>, %c: tensor<3x1xindex>) {
  // expected-error @+1 {{needs 'scatter_dims' to be distinct dimensions of tensor<4x5xf32>, not array<i64: 2>}}
  %0 = tensor.scatter %s into %t[%c] scatter_dims([2]) unique : (tensor<3x5xf32>, tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<4x5xf32>
  return
}

// -----

func.func @invalid(%t: tensor<6xf32>, %s: tensor<2xindex>) {
  // expected-error @+1 {{can't change the number of elements, from tensor<6xf32> to tensor<2x4xf32>}}
  %0 = tensor.reshape %t(%s) : (tensor<6xf32>, tensor<2xindex>) -> tensor<2x4xf32>
  return
}
