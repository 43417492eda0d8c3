// One dense layer of a small network: out = relu(input * weights + bias).
func.func @dense(%input: memref<8x64xf32>, %weights: memref<64x32xf32>, %bias: memref<32xf32>,
                 %out: memref<8x32xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = arith.constant 8 : index
  %columns = arith.constant 32 : index
  %depth = arith.constant 64 : index
  %zero = arith.constant 0.0 : f32
  %product = memref.alloc() : memref<8x32xf32>
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %c1 {
      %dot = scf.for %k = %c0 to %depth step %c1 iter_args(%sum = %zero) -> (f32) {
        %x = memref.load %input[%i, %k] : memref<8x64xf32>
        %w = memref.load %weights[%k, %j] : memref<64x32xf32>
        %term = arith.mulf %x, %w : f32
        %next = arith.addf %sum, %term : f32
        scf.yield %next : f32
      }
      memref.store %dot, %product[%i, %j] : memref<8x32xf32>
    }
  }
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %c1 {
      %p = memref.load %product[%i, %j] : memref<8x32xf32>
      %b = memref.load %bias[%j] : memref<32xf32>
      %biased = arith.addf %p, %b : f32
      %y = func.call @relu(%biased) : (f32) -> f32
      memref.store %y, %out[%i, %j] : memref<8x32xf32>
    }
  }
  memref.dealloc %product : memref<8x32xf32>
  return
}

func.func private @relu(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %y = arith.maximumf %x, %zero : f32
  return %y : f32
}
