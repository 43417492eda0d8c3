func.func @invalid(%v: vector<3xf32>) {
  // expected-error @+1 {{can't broadcast vector<3xf32> to vector<2x4xf32>}}
  %0 = vector.broadcast %v : vector<3xf32> to vector<2x4xf32>
  return
}

// -----

func.func @valid(%v: vector<1x4xf32>) {
  %0 = vector.broadcast %v : vector<1x4xf32> to vector<3x2x4xf32>
  return
}

// -----

func.func @invalid(%v: vector<4xf32>) {
  // expected-error @+1 {{needs a position within vector<4xf32>, not [4]}}
  %0 = vector.extract %v[4] : f32 from vector<4xf32>
  return
}

// -----

func.func @invalid(%v: vector<4x2xf32>) {
  // expected-error @+1 {{can't take vector<4xf32> from vector<4x2xf32> at [0]}}
  %0 = vector.extract %v[0] : vector<4xf32> from vector<4x2xf32>
  return
}

// -----

func.func @valid(%v: vector<4xf32>) {
  %0 = vector.extract %v[-1] : f32 from vector<4xf32>
  return
}

// -----

func.func @invalid(%s: f32, %v: vector<4x2xf32>) {
  // expected-error @+1 {{can't put f32 into vector<4x2xf32> at [0]}}
  %0 = vector.insert %s, %v[0] : f32 into vector<4x2xf32>
  return
}

// -----

func.func @invalid(%v: vector<4xf32>) {
  // expected-error @+1 {{needs a slice within vector<4xf32>, not one of [2] at [3]}}
  %0 = vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @invalid(%s: vector<2xf32>, %v: vector<3x4xf32>) {
  // expected-error @+1 {{can't put vector<2xf32> into vector<3x4xf32> at [0, 3]}}
  %0 = vector.insert_strided_slice %s, %v {offsets = [0, 3], strides = [1]} : vector<2xf32> into vector<3x4xf32>
  return
}

// -----

func.func @invalid(%v: vector<4xf32>) {
  // expected-error @+1 {{can't change the number of elements, from vector<4xf32> to vector<2x3xf32>}}
  %0 = vector.shape_cast %v : vector<4xf32> to vector<2x3xf32>
  return
}

// -----

func.func @invalid(%v: vector<4xf32>) {
  // expected-error @+1 {{can't read the bits of vector<4xf32> as vector<4xi8>}}
  %0 = vector.bitcast %v : vector<4xf32> to vector<4xi8>
  return
}

// -----

func.func @valid(%v: vector<2x[4]xf32>) {
  %0 = vector.bitcast %v : vector<2x[4]xf32> to vector<2x[16]xi8>
  return
}

// -----

func.func @invalid(%v: vector<2x3xf32>) {
  // expected-error @+1 {{needs a result of the shape [3, 2], not vector<2x3xf32>}}
  %0 = vector.transpose %v, [1, 0] : vector<2x3xf32> to vector<2x3xf32>
  return
}

// -----

func.func @invalid(%v: vector<2xf32>) {
  // expected-error @+1 {{needs a 'mask' of rows of vector<2xf32> and vector<2xf32>, not [0, 4]}}
  %0 = vector.shuffle %v, %v [0, 4] : vector<2xf32>, vector<2xf32>
  return
}

// -----

func.func @valid(%v: vector<f32>) {
  %0 = vector.shuffle %v, %v [0, 1] : vector<f32>, vector<f32>
  return
}

// -----

func.func @valid(%v: vector<f32>) {
  %0 = vector.interleave %v, %v : vector<f32> -> vector<2xf32>
  return
}

// -----

func.func @invalid(%v: vector<4xf32>) {
  // expected-error @+1 {{can't combine elements of f32 by xor}}
  %0 = vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----

func.func @invalid(%v: vector<2x3xf32>, %a: vector<2xf32>) {
  // expected-error @+1 {{can't reduce dimensions [0] of vector<2x3xf32> to vector<2xf32>}}
  %0 = vector.multi_reduction <add>, %v, %a [0] : vector<2x3xf32> to vector<2xf32>
  return
}

// -----

func.func @invalid(%a: vector<2xf32>, %b: vector<3xf32>, %c: f32) {
  // expected-error @+1 {{needs dimension 0 of vector<3xf32> to be 2, the size of loop 0}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<2xf32>, vector<3xf32> into f32
  return
}

// -----

func.func @invalid(%a: vector<2xf32>) {
  // expected-error @+1 {{needs a reduction that indexes both 'lhs' and 'rhs'}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["parallel"]} %a, %a, %a : vector<2xf32>, vector<2xf32> into vector<2xf32>
  return
}

// -----

func.func @invalid() {
  // expected-error @+1 {{needs 'mask_dim_sizes' within vector<4xi1>, not [5]}}
  %0 = vector.constant_mask [5] : vector<4xi1>
  return
}

// -----

func.func @valid() {
  %0 = vector.constant_mask [1] : vector<i1>
  return
}

// -----

func.func @invalid(%i: index) {
  // expected-error @+1 {{needs 2 operands for vector<4x4xi1>, not 1}}
  %0 = vector.create_mask %i : vector<4x4xi1>
  return
}

// -----

func.func @invalid(%m: memref<4xf32>, %i: index) {
  // expected-error @+1 {{can't read vector<4xi32> from memref<4xf32>}}
  %0 = vector.load %m[%i] : memref<4xf32>, vector<4xi32>
  return
}

// -----

func.func @invalid(%m: memref<4xf32>, %i: index, %k: vector<2xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{needs a 'mask' that fits vector<4xf32>, not vector<2xi1>}}
  vector.maskedstore %m[%i], %k, %v : memref<4xf32>, vector<2xi1>, vector<4xf32>
  return
}

// -----

func.func @invalid(%m: memref<4x4xf32>, %i: index, %p: f32) {
  // expected-error @+1 {{needs a 'permutation_map' to distinct dimensions or 0, not affine_map<(d0, d1) -> (d0, d0)>}}
  %0 = vector.transfer_read %m[%i, %i], %p {permutation_map = affine_map<(i, j) -> (i, i)>} : memref<4x4xf32>, vector<2x2xf32>
  return
}

// -----

func.func @invalid(%m: memref<4x4xf32>, %i: index, %v: vector<2x2xf32>) {
  // expected-error @+1 {{needs a 'permutation_map' to distinct dimensions, not affine_map<(d0, d1) -> (0, d1)>}}
  vector.transfer_write %v, %m[%i, %i] {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (0, j)>} : vector<2x2xf32>, memref<4x4xf32>
  return
}

// -----

func.func @invalid(%m: memref<4x4xf32>, %i: index, %p: f32, %k: vector<2x3xi1>) {
  // expected-error @+1 {{needs a 'mask' with the sizes of vector<2x3xf32> in the order of its base, not vector<2x3xi1>}}
  %0 = "vector.transfer_read"(%m, %i, %i, %p, %k) <{in_bounds = [true, true], operandSegmentSizes = array<i32: 1, 2, 1, 1>, permutation_map = affine_map<(i, j) -> (j, i)>}> : (memref<4x4xf32>, index, index, f32, vector<2x3xi1>) -> vector<2x3xf32>
  return
}
