// Multiplies two 512 x 512 matrices. @main prints a checksum of the product, and then the seconds
// that it took.
!matrix = memref<512x512xf32>

func.func @matmul(%a: !matrix, %b: !matrix, %c: !matrix) {
  linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%c : !matrix)
  return
}

func.func private @rtclock() -> f64

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %size = arith.constant 512 : index
  %zero = arith.constant 0.0 : f32
  %a = memref.alloc() : !matrix
  %b = memref.alloc() : !matrix
  %c = memref.alloc() : !matrix
  // Small whole numbers, whose sums are exact in any order.
  scf.parallel (%i, %j) = (%c0, %c0) to (%size, %size) step (%c1, %c1) {
    %product = arith.muli %i, %j : index
    %small = arith.remui %product, %c7 : index
    %integer = arith.index_cast %small : index to i32
    %element = arith.sitofp %integer : i32 to f32
    memref.store %element, %a[%i, %j] : !matrix
    memref.store %element, %b[%i, %j] : !matrix
    memref.store %zero, %c[%i, %j] : !matrix
  }

  %start = call @rtclock() : () -> f64
  call @matmul(%a, %b, %c) : (!matrix, !matrix, !matrix) -> ()
  %end = call @rtclock() : () -> f64

  %none = arith.constant 0 : i64
  %checksum = scf.parallel (%i, %j) = (%c0, %c0) to (%size, %size) step (%c1, %c1) init (%none) -> i64 {
    %element = memref.load %c[%i, %j] : !matrix
    %integer = arith.fptosi %element : f32 to i64
    scf.reduce(%integer : i64) {
    ^bb0(%x: i64, %y: i64):
      %sum = arith.addi %x, %y : i64
      scf.reduce.return %sum : i64
    }
  }
  %seconds = arith.subf %end, %start : f64
  vector.print %checksum : i64
  vector.print %seconds : f64
  return
}
