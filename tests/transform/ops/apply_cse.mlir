// CHECK-LABEL: @operands_types_and_attributes
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %arg0, %arg1 : i32
// CHECK-NEXT: %[[MARKED:.*]] = arith.addi %arg0, %arg1 {marked}
// CHECK-NEXT: %[[AB:.*]] = arith.subi %arg0, %arg1
// CHECK-NEXT: %[[BA:.*]] = arith.subi %arg1, %arg0
// CHECK-NEXT: %[[BYTE:.*]] = arith.trunci %[[SUM]] : i32 to i8
// CHECK-NEXT: %[[HALF:.*]] = arith.trunci %[[SUM]] : i32 to i16
// CHECK-NEXT: "a.use"(%[[MARKED]], %[[AB]], %[[BA]], %[[BYTE]], %[[BYTE]], %[[HALF]])
func.func @operands_types_and_attributes(%a: i32, %b: i32) {
  %ab = arith.addi %a, %b : i32
  %ba = arith.addi %b, %a : i32
  %marked = arith.addi %a, %b {marked} : i32
  %0 = arith.subi %a, %b : i32
  %1 = arith.subi %b, %a : i32
  %2 = arith.trunci %ab : i32 to i8
  %3 = arith.trunci %ba : i32 to i8
  %4 = arith.trunci %ba : i32 to i16
  "a.use"(%marked, %0, %1, %2, %3, %4) : (i32, i32, i32, i8, i8, i16) -> ()
  return
}

// Only the last op of a dead chain is dead when the walk meets it.
// CHECK-LABEL: @dead_chain
// CHECK-NEXT: arith.addi
// CHECK-NEXT: return
func.func @dead_chain(%a: i32) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.muli %0, %0 : i32
  return
}

// CHECK-LABEL: @loads
// CHECK-NEXT: %[[FIRST:.*]] = memref.load
// CHECK-NEXT: memref.dealloc
// CHECK-NEXT: scf.if
// CHECK-NEXT: %[[NESTED:.*]] = memref.load
// CHECK-NEXT: memref.store %[[NESTED]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[SECOND:.*]] = memref.load
// CHECK-NEXT: "a.use"(%[[FIRST]], %[[FIRST]], %[[SECOND]], %[[SECOND]])
func.func @loads(%m: memref<i32>, %other: memref<i32>, %c: i1) {
  %0 = memref.load %m[] : memref<i32>
  memref.dealloc %other : memref<i32>
  %1 = memref.load %m[] : memref<i32>
  scf.if %c {
    %nested = memref.load %m[] : memref<i32>
    memref.store %nested, %m[] : memref<i32>
  }
  %2 = memref.load %m[] : memref<i32>
  %3 = memref.load %m[] : memref<i32>
  "a.use"(%0, %1, %2, %3) : (i32, i32, i32, i32) -> ()
  return
}

// CHECK-LABEL: @dominance
// CHECK-NEXT: %[[ONE:.*]] = arith.constant 1
// CHECK: ^bb1:
// CHECK-NEXT: %[[JOINED:.*]] = arith.constant 2
// CHECK-NEXT: "a.use"(%[[ONE]], %[[JOINED]])
// CHECK: ^bb2:
// CHECK-NEXT: %[[SIDE:.*]] = arith.constant 2
// CHECK-NEXT: "a.use"(%[[ONE]], %[[SIDE]])
// CHECK: ^bb3:
// CHECK-NEXT: arith.constant 1
func.func @dominance(%c: i1) {
  %one = arith.constant 1 : i32
  cf.cond_br %c, ^side, ^join
^join:
  %0 = arith.constant 2 : i32
  "a.use"(%one, %0) : (i32, i32) -> ()
  return
^side:
  %1 = arith.constant 1 : i32
  %2 = arith.constant 2 : i32
  "a.use"(%1, %2) : (i32, i32) -> ()
  cf.br ^join
^unreachable:
  %3 = arith.constant 1 : i32
  "a.use"(%3) : (i32) -> ()
  return
}

// CHECK-LABEL: @regions
// CHECK-NEXT: %[[SAME:.*]] = scf.for
// CHECK: %[[OTHER:.*]] = scf.for
// CHECK-NOT: scf.for
// CHECK: "a.use"(%[[SAME]], %[[SAME]], %[[OTHER]])
func.func @regions(%n: index) {
  %0 = scf.for %i = %n to %n step %n iter_args(%x = %n) -> index {
    %next = arith.subi %x, %i : index
    scf.yield %next : index
  }
  %1 = scf.for %i = %n to %n step %n iter_args(%x = %n) -> index {
    %next = arith.subi %x, %i : index
    scf.yield %next : index
  }
  %2 = scf.for %i = %n to %n step %n iter_args(%x = %n) -> index {
    %next = arith.subi %i, %x : index
    scf.yield %next : index
  }
  "a.use"(%0, %1, %2) : (index, index, index) -> ()
  return
}

// An unknown op may be isolated, and its region may be a graph. There, a duplicate stays for a use
// that comes before it.
// CHECK-LABEL: @graph
// CHECK-NEXT: arith.constant 1
// CHECK-NEXT: "a.graph"
// CHECK-NEXT: %[[EARLY:.*]] = arith.addi %[[LATE:.*]], %[[LATE]]
// CHECK-NEXT: "a.use"(%[[KEPT:.*]]) :
// CHECK-NEXT: %[[KEPT]] = arith.constant 1
// CHECK-NEXT: %[[LATE]] = arith.constant 1
// CHECK-NEXT: "a.use"(%[[EARLY]], %[[KEPT]], %[[KEPT]])
func.func @graph() -> i32 {
  %outer = arith.constant 1 : i32
  "a.graph"() ({
    %early = arith.addi %late, %late : i32
    "a.use"(%late) : (i32) -> ()
    %kept = arith.constant 1 : i32
    %late = arith.constant 1 : i32
    "a.use"(%early, %kept, %late) : (i32, i32, i32) -> ()
  }) : () -> ()
  return %outer : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %targets = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_cse to %targets : !transform.any_op
    transform.yield
  }
}

// -----

// Each turn of a target sees what the last one left.
// CHECK-LABEL: @twice
// CHECK-NEXT: arith.addi
// CHECK-NEXT: return
func.func @twice(%a: i32) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.muli %0, %0 : i32
  %2 = arith.subi %1, %1 : i32
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %targets = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %twice = transform.merge_handles %targets, %targets : !transform.any_op
    transform.apply_cse to %twice : !transform.any_op
    transform.yield
  }
}

// -----

// A handle follows a duplicate to the op that stays, and loses a dead op.
func.func @handles() -> (i32, i32) {
  // expected-remark @below {{followed}}
  %0 = arith.constant 1 : i32
  %1 = arith.constant 1 : i32
  %2 = arith.constant 2 : i32
  return %0, %1 : i32, i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %targets = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %constants = transform.structured.match ops{["arith.constant"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %kept, %duplicate, %dead = transform.split_handle %constants
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.apply_cse to %targets : !transform.any_op
    transform.debug.emit_remark_at %duplicate, "followed" : !transform.any_op
    transform.debug.emit_remark_at %dead, "lost" : !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{target payload op}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{cannot apply transform to itself (or one of its ancestors)}}
    transform.apply_cse to %root : !transform.any_op
    transform.yield
  }
}
