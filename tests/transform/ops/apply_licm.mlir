// CHECK-LABEL: @nest
// CHECK-NEXT: arith.addi
// CHECK-NEXT: arith.muli
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.subi
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.xori
// CHECK-NEXT: memref.load
func.func @nest(%n: index, %m: memref<index>) {
  scf.for %i = %n to %n step %n {
    %0 = arith.addi %n, %n : index
    scf.for %j = %n to %n step %n {
      %1 = arith.subi %i, %0 : index
      %2 = arith.muli %0, %0 : index
      %3 = arith.xori %1, %j : index
      %4 = memref.load %m[] : memref<index>
    }
  }
  return
}

// CHECK-LABEL: @speculation
// CHECK: arith.divui %arg0, %c-1
// CHECK-NEXT: arith.divsi %arg0, %c-2
// CHECK-NEXT: memref.dim %arg1, %c1
// CHECK-NEXT: scf.for %{{.*}} step %c1
// CHECK-NEXT: }
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.divui %arg0, %arg0
// CHECK-NEXT: arith.divui %arg0, %c0
// CHECK-NEXT: arith.divsi %arg0, %c-1
// CHECK-NEXT: memref.dim %arg1, %arg0
// CHECK-NEXT: scf.for %{{.*}} step %c2
func.func @speculation(%n: index, %m: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %minus1 = arith.constant -1 : index
  %minus2 = arith.constant -2 : index
  scf.for %i = %n to %n step %n {
    %0 = arith.divui %n, %n : index
    %1 = arith.divui %n, %c0 : index
    %2 = arith.divui %n, %minus1 : index
    %3 = arith.divsi %n, %minus1 : index
    %4 = arith.divsi %n, %minus2 : index
    %5 = memref.dim %m, %n : memref<?x?xf32>
    %6 = memref.dim %m, %c1 : memref<?x?xf32>
    scf.for %j = %n to %n step %c2 {}
    scf.for %j = %n to %n step %c1 {}
  }
  return
}

// CHECK-LABEL: @vector_divisors
// CHECK: arith.divsi{{.*}}{positive}
// CHECK-NEXT: arith.divsi{{.*}}{negative}
// CHECK-NEXT: arith.divui{{.*}}{mixed}
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.divsi{{.*}}{mixed}
// CHECK-NEXT: arith.divui{{.*}}{zero}
func.func @vector_divisors(%n: index, %v: vector<2xi32>) {
  %positive = arith.constant dense<10> : vector<2xi32>
  %negative = arith.constant dense<[-10, -2]> : vector<2xi32>
  %mixed = arith.constant dense<[-2, 3]> : vector<2xi32>
  %zero = arith.constant dense<[10, 0]> : vector<2xi32>
  scf.for %i = %n to %n step %n {
    %0 = arith.divsi %v, %positive {positive} : vector<2xi32>
    %1 = arith.divsi %v, %negative {negative} : vector<2xi32>
    %2 = arith.divsi %v, %mixed {mixed} : vector<2xi32>
    %3 = arith.divui %v, %mixed {mixed} : vector<2xi32>
    %4 = arith.divui %v, %zero {zero} : vector<2xi32>
  }
  return
}

// CHECK-LABEL: @both_regions
// CHECK-NEXT: arith.cmpi
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.while
// CHECK: arith.muli
func.func @both_regions(%n: index) {
  %0 = scf.while (%x = %n) : (index) -> index {
    %c = arith.cmpi eq, %n, %n : index
    scf.condition(%c) %x : index
  } do {
  ^bb0(%y: index):
    %1 = arith.addi %n, %n : index
    %2 = arith.muli %1, %y : index
    scf.yield %2 : index
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %targets = transform.structured.match interface{LoopLikeInterface} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_licm to %targets : !transform.any_op
    transform.yield
  }
}

// -----

// With the outer loop first, an op leaves only the inner one.
// CHECK-LABEL: @outer_first
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.for
func.func @outer_first(%n: index) {
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %n {
      %0 = arith.addi %n, %n : index
    }
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %targets = transform.structured.match ops{["scf.for"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %inner, %outer = transform.split_handle %targets
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %both = transform.merge_handles %outer, %inner : !transform.any_op
    transform.apply_licm to %both : !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{when applied to this op}}
func.func @no_loop() {
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %targets = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{transform applied to the wrong op kind}}
    transform.apply_licm to %targets : !transform.any_op
    transform.yield
  }
}
