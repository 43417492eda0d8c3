func.func @invalid(%n: index) {
  // expected-error @+1 {{needs 1 'dynamicSizes' for memref<?xf32>, not 0}}
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @invalid(%n: index) {
  // expected-error @+1 {{needs 1 'symbolOperands' for the layout of memref<?xf32, strided<[?]>>, not 0}}
  %0 = memref.alloc(%n) : memref<?xf32, strided<[?]>>
  return
}

// -----

func.func @invalid(%n: index) {
  // expected-error @+1 {{needs an 'alignment' that is a power of two, not 12}}
  %0 = memref.alloca() {alignment = 12 : i64} : memref<4xf32>
  return
}

// -----

func.func @invalid(%m: memref<4xf32>) {
  // expected-error @+1 {{needs a 'dynamicResultSize' just if the size of memref<?xf32> is dynamic}}
  %0 = memref.realloc %m : memref<4xf32> to memref<?xf32>
  return
}

// -----

func.func @invalid(%m: memref<4xf32, strided<[2]>>) {
  // expected-error @+1 {{needs a source and a result with no layout, not memref<4xf32, strided<[2]>>}}
  %0 = memref.realloc %m : memref<4xf32, strided<[2]>> to memref<8xf32>
  return
}

// -----

func.func @invalid(%m: memref<4x4xf32>, %i: index) {
  // expected-error @+1 {{needs 2 'indices' for memref<4x4xf32>, not 1}}
  %0 = memref.load %m[%i] : memref<4x4xf32>
  return
}

// -----

func.func @invalid(%a: memref<4xf32>, %b: memref<5xf32>) {
  // expected-error @+1 {{needs a 'target' with the shape and the elements of memref<4xf32>, not memref<5xf32>}}
  memref.copy %a, %b : memref<4xf32> to memref<5xf32>
  return
}

// -----

func.func @invalid(%m: memref<4xf32>, %v: f32, %i: index) {
  // expected-error @+1 {{can't apply addi to f32}}
  %0 = memref.atomic_rmw addi %v, %m[%i] : (f32, memref<4xf32>) -> f32
  return
}

// -----

func.func @invalid(%m: memref<4xf32>, %i: index) {
  // expected-error @+1 {{needs a 'localityHint' from 0 to 3, not 4}}
  memref.prefetch %m[%i], read, locality<4>, data : memref<4xf32>
  return
}

// -----

func.func @invalid(%m: memref<4xf32>, %i: index) {
  // expected-error @+1 {{needs 7 operands, or 9 with a stride, not 6}}
  "memref.dma_start"(%m, %i, %m, %i, %i, %m) : (memref<4xf32>, index, memref<4xf32>, index, index, memref<4xf32>) -> ()
  return
}

// -----

func.func @invalid(%m: memref<4xf32>) {
  // expected-error @+1 {{can't change the shape, from memref<4xf32> to memref<5xf32>}}
  %0 = memref.cast %m : memref<4xf32> to memref<5xf32>
  return
}

// -----

func.func @invalid(%m: memref<4xf32>) {
  // expected-error @+1 {{can't change the memory space, from memref<4xf32> to memref<4xf32, 1>}}
  %0 = memref.cast %m : memref<4xf32> to memref<4xf32, 1>
  return
}

// -----

func.func @invalid(%m: memref<4xf32>) {
  // expected-error @+1 {{can't change the offset or the strides of memref<4xf32> to those of memref<4xf32, strided<[2]>>}}
  %0 = memref.cast %m : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @invalid(%m: memref<*xf32>) {
  // expected-error @+1 {{needs a 'source' or a result that is ranked: 'source' is memref<*xf32>, 'cast' is memref<*xf32>}}
  %0 = memref.cast %m : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @invalid(%m: memref<8x8xf32>) {
  // expected-error @+1 {{needs a result with offset 10, not memref<2x2xf32, strided<[8, 1]>>}}
  %0 = memref.subview %m[1, 2] [2, 2] [1, 1] : memref<8x8xf32> to memref<2x2xf32, strided<[8, 1]>>
  return
}

// -----

func.func @invalid(%m: memref<8x8xf32>) {
  // expected-error @+1 {{needs a result with stride 8 in dimension 0, not memref<2x2xf32>}}
  %0 = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<8x8xf32> to memref<2x2xf32>
  return
}

// -----

func.func @invalid(%m: memref<8x8xf32>) {
  // expected-error @+1 {{needs a result with stride 1 in dimension 0, not memref<2xf32, strided<[3]>>}}
  %0 = memref.subview %m[0, 0] [2, 1] [1, 1] : memref<8x8xf32> to memref<2xf32, strided<[3]>>
  return
}

// -----

func.func @valid(%m: memref<8x8xf32>, %i: index) {
  %0 = memref.subview %m[%i, 0] [2, 1] [2, 1] : memref<8x8xf32> to memref<2xf32, strided<[16], offset: ?>>
  return
}

// -----

func.func @invalid(%m: memref<8xf32>) {
  // expected-error @+1 {{needs a result with stride 2 in dimension 0, not memref<4xf32>}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [2] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @valid(%m: memref<8xf32>) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [2] : memref<8xf32> to memref<?xf32, strided<[?], offset: ?>>
  return
}

// -----

func.func @invalid(%m: memref<2x3xf32>) {
  // expected-error @+1 {{needs a result with stride 1 in dimension 0, not memref<3x2xf32>}}
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32>
  return
}

// -----

func.func @invalid(%m: memref<2x3xf32, strided<[6, 2]>>) {
  // expected-error @+1 {{needs a result with stride 2 in dimension 0, not memref<6xf32, strided<[6]>>}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32, strided<[6, 2]>> into memref<6xf32, strided<[6]>>
  return
}

// -----

func.func @invalid(%m: memref<6xf32, strided<[2]>>) {
  // expected-error @+1 {{needs a result with stride 6 in dimension 0, not memref<2x3xf32, strided<[3, 2]>>}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xf32, strided<[2]>> into memref<2x3xf32, strided<[3, 2]>>
  return
}

// -----

func.func @invalid(%m: memref<6xf32>) {
  // expected-error @+1 {{needs an 'output_shape' that agrees with memref<2x3xf32>, not [3, 2]}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [3, 2] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @invalid(%m: memref<6xf32>, %s: memref<3xindex>) {
  // expected-error @+1 {{needs a 'shape' of 2 sizes, not memref<3xindex>}}
  %0 = memref.reshape %m(%s) : (memref<6xf32>, memref<3xindex>) -> memref<2x3xf32>
  return
}

// -----

func.func @invalid(%m: memref<64xi8>, %i: index) {
  // expected-error @+1 {{needs 1 'sizes' for memref<?xf32>, not 0}}
  %0 = memref.view %m[%i][] : memref<64xi8> to memref<?xf32>
  return
}

// -----

func.func @invalid() {
  // expected-error @+1 {{attribute 'name' names @absent, which does not exist}}
  %0 = memref.get_global @absent : memref<4xf32>
  return
}
