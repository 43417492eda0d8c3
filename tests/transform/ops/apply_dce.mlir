// CHECK-LABEL: @chains_through_regions
// CHECK-NEXT: return
func.func @chains_through_regions(%m: memref<?xi32>, %n: index) {
  %size = arith.addi %n, %n : index
  %buffer = memref.alloc(%size) : memref<?xi32>
  %start = memref.load %m[%n] : memref<?xi32>
  %sum = scf.for %i = %n to %n step %n iter_args(%x = %start) -> i32 {
    %item = memref.load %buffer[%i] : memref<?xi32>
    %unused = arith.muli %item, %start : i32
    %next = arith.addi %x, %item : i32
    scf.yield %next : i32
  }
  %last = arith.addi %sum, %sum : i32
  return
}

// CHECK-LABEL: @lasting_effects
// CHECK-NEXT: memref.alloc
// CHECK-NEXT: memref.dealloc
// CHECK-NEXT: "a.unknown"
// CHECK-NEXT: call
// CHECK-NEXT: scf.if
// CHECK-NEXT: memref.store
func.func @lasting_effects(%m: memref<i32>, %a: i32, %c: i1) {
  %buffer = memref.alloc() : memref<i32>
  memref.dealloc %buffer : memref<i32>
  %0 = "a.unknown"() : () -> i32
  %1 = func.call @declared() : () -> i32
  scf.if %c {
    %unused = arith.addi %a, %a : i32
    memref.store %a, %m[] : memref<i32>
  }
  return
}

func.func private @declared() -> i32

// CHECK-LABEL: @effects_only_on_memrefs
// CHECK-NEXT: vector.transfer_write{{.*}}memref<4xf32>
// CHECK-NEXT: return
func.func @effects_only_on_memrefs(%m: memref<4xf32>, %t: tensor<4xf32>, %v: vector<4xf32>,
                                   %i: index) {
  %0 = "vector.transfer_write"(%v, %t, %i) <{in_bounds = [false],
      operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}>
      : (vector<4xf32>, tensor<4xf32>, index) -> tensor<4xf32>
  "vector.transfer_write"(%v, %m, %i) <{in_bounds = [false],
      operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}>
      : (vector<4xf32>, memref<4xf32>, index) -> ()
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %targets = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_dce to %targets : !transform.any_op
    transform.yield
  }
}

// -----

// The target stays, and so does what is outside it.
// CHECK-LABEL: @only_inside
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.if
// CHECK-NEXT: }
func.func @only_inside(%a: i32, %c: i1) {
  %outside = arith.addi %a, %a : i32
  scf.if %c {
    %inside = arith.muli %outside, %outside : i32
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %targets = transform.structured.match ops{["scf.if"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_dce to %targets : !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{target payload op}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{cannot apply transform to itself (or one of its ancestors)}}
    transform.apply_dce to %root : !transform.any_op
    transform.yield
  }
}
