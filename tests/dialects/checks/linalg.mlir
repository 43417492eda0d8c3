func.func @invalid(%a: memref<2x3xf32>, %c: memref<2x2xf32>) {
  // expected-error @+1 {{needs dimension 0 of operand 1, memref<2x3xf32>, to be 3}}
  linalg.matmul ins(%a, %a : memref<2x3xf32>, memref<2x3xf32>) outs(%c : memref<2x2xf32>)
  return
}

// -----

func.func @valid(%a: memref<?x3xf32>, %c: memref<2x2xf32>) {
  linalg.matmul ins(%a, %a : memref<?x3xf32>, memref<?x3xf32>) outs(%c : memref<2x2xf32>)
  return
}

// -----

func.func @invalid(%a: memref<4xf32>, %k: memref<3xf32>) {
  // expected-error @+1 {{needs dimension 0 of operand 0, memref<4xf32>, to be at least 5}}
  linalg.conv_1d ins(%a, %k : memref<4xf32>, memref<3xf32>) outs(%k : memref<3xf32>)
  return
}

// -----

func.func @invalid(%a: memref<4xf32>, %b: memref<3xf32>) {
  // expected-error @+1 {{needs operands of one shape, not memref<4xf32> and memref<3xf32>}}
  linalg.add ins(%a, %b : memref<4xf32>, memref<3xf32>) outs(%a : memref<4xf32>)
  return
}

// -----

func.func @invalid(%a: tensor<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{takes tensors or memrefs, but not both}}
  linalg.copy ins(%a : tensor<4xf32>) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @invalid(%v: f32, %t: tensor<4xf32>) {
  // expected-error @+1 {{needs result 0 to be tensor<4xf32>, as its output is, not tensor<5xf32>}}
  %0 = linalg.fill ins(%v : f32) outs(%t : tensor<4xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @invalid(%m: memref<4xf32>) {
  // expected-error @+1 {{needs loop 1 to be a result of an indexing map, for its size}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]} outs(%m : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @invalid(%m: memref<4xf32>) {
  // expected-error @+1 {{needs indexing map 0 to take 1 loops to the 1 dimensions of memref<4xf32>}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} outs(%m : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @invalid(%m: memref<4xf32>) {
  // expected-error @+1 {{needs argument 0 of its body to be f32, not i32}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<4xf32>) {
  ^bb0(%x: i32):
    linalg.yield %x : i32
  }
  return
}

// -----

func.func @invalid(%m: memref<4xf32>) {
  // expected-error @+1 {{needs its body to yield 1 values, one for each output, not 2}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x, %x : f32, f32
  }
  return
}

// -----

func.func @invalid() {
  // expected-error @+1 {{must be directly in a structured op, not in 'func.func'}}
  %0 = linalg.index 0 : index
  return
}

// -----

func.func @invalid(%a: memref<2x3xf32>) {
  // expected-error @+1 {{needs an 'init' of the shape [3, 2], not memref<2x3xf32>}}
  linalg.transpose ins(%a : memref<2x3xf32>) outs(%a : memref<2x3xf32>) permutation = [1, 0]
  return
}

// -----

func.func @invalid(%a: memref<2xf32>, %b: memref<2x3xf32>) {
  // expected-error @+1 {{can't make memref<2x3xf32> by adding the 'dimensions' [0] to memref<2xf32>}}
  linalg.broadcast ins(%a : memref<2xf32>) outs(%b : memref<2x3xf32>) dimensions = [0]
  return
}

// -----

func.func @invalid(%a: memref<2x3xf32>, %b: memref<2xf32>) {
  // expected-error @+1 {{needs 'inits' of the shape [3], not [memref<2xf32>]}}
  linalg.reduce { arith.addf } ins(%a : memref<2x3xf32>) outs(%b : memref<2xf32>) dimensions = [0]
  return
}

// -----

func.func @invalid(%a: memref<4xf32>) {
  // expected-error @+1 {{needs a 'dimension' of memref<4xf32>, not 1}}
  linalg.softmax dimension(1) ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  return
}

// -----

func.func @invalid(%s: tensor<7xf32>, %d: tensor<2x4xf32>) {
  // expected-error @+1 {{needs a 'padding_value' to cut 7 into tiles of 4}}
  %0 = linalg.pack %s inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @invalid(%s: tensor<8xf32>, %d: tensor<2x4xf32>) {
  // expected-error @+1 {{needs 'inner_dims_pos' to be distinct dimensions of tensor<8xf32>, not array<i64: 1>}}
  %0 = linalg.pack %s inner_dims_pos = [1] inner_tiles = [4] into %d : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @invalid(%s: tensor<3x4xf32>, %d: tensor<8xf32>) {
  // expected-error @+1 {{needs dimension 0 of tensor<3x4xf32> to be 2, the number of tiles}}
  %0 = linalg.unpack %s inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<3x4xf32> -> tensor<8xf32>
  return
}
