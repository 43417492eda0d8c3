func.func @invalid(%i: index) {
  // expected-error @+1 {{needs 2 operands for its 'map', not 1}}
  %0 = "affine.apply"(%i) <{map = affine_map<(d0, d1) -> (d0)>}> : (index) -> index
  return
}

// -----

func.func @invalid(%i: index) {
  // expected-error @+1 {{needs a 'map' with one result, not 2}}
  %0 = "affine.apply"(%i) <{map = affine_map<(d0) -> (d0, d0)>}> : (index) -> index
  return
}

// -----

func.func @invalid(%m: memref<4x4xf32>, %i: index) {
  // expected-error @+1 {{needs a 'map' with 2 results for memref<4x4xf32>, not 1}}
  %0 = affine.load %m[%i] : memref<4x4xf32>
  return
}

// -----

func.func @invalid(%m: memref<4xf32>, %i: index) {
  // expected-error @+1 {{can't change the element type, from memref<4xf32> to vector<4xi32>}}
  %0 = affine.vector_load %m[%i] : memref<4xf32>, vector<4xi32>
  return
}

// -----

func.func @invalid(%i: index) {
  // expected-error @+1 {{needs an index for each of the 2 sizes of its basis, or one more}}
  %0 = affine.delinearize_index %i into (2, 3) : index
  return
}

// -----

func.func @invalid(%i: index) {
  // expected-error @+1 {{needs a basis of positive sizes, not [2, 0]}}
  %0:2 = affine.delinearize_index %i into (2, 0) : index, index
  return
}

// -----

func.func @invalid(%i: index) {
  // expected-error @+1 {{needs an else region to have results: 'results' is [index]}}
  %0 = affine.if affine_set<(d0) : (d0 >= 0)>(%i) -> index { affine.yield %i : index }
  return
}

// -----

func.func @invalid(%i: index) {
  // expected-error @+1 {{needs the memref of 'tag_map' as operand 0}}
  "affine.dma_wait"(%i, %i) {tag_map = affine_map<() -> (0)>} : (index, index) -> ()
  return
}
