// The iter_args swap, and the one step left over needs no loop.
// CHECK-LABEL: func.func @swap(
// CHECK:         %[[R:.*]]:2 = scf.for %{{.*}} = %c0 to %c6 step %c3 iter_args(%[[A:.*]] = %arg0, %[[B:.*]] = %arg1)
// CHECK-NEXT:      "test.use"(%[[A]])
// CHECK-NEXT:      "test.use"(%[[B]])
// CHECK-NEXT:      "test.use"(%[[A]])
// CHECK-NEXT:      scf.yield %[[B]], %[[A]]
// CHECK-NEXT:    }
// CHECK-NEXT:    "test.use"(%[[R]]#0)
// CHECK-NEXT:    return %[[R]]#1, %[[R]]#0
func.func @swap(%x: f32, %y: f32) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %r:2 = scf.for %i = %c0 to %c7 step %c1 iter_args(%a = %x, %b = %y) -> (f32, f32) {
    "test.use"(%a) : (f32) -> ()
    scf.yield %b, %a : f32, f32
  } {target}
  return %r#0, %r#1 : f32, f32
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  transform.loop.unroll %target {factor = 3} : !transform.any_op
}

// -----

// CHECK-LABEL: func.func @guarded(
// CHECK:         %[[LAST:.*]] = arith.maxsi %arg1, %arg0
// CHECK-NEXT:    arith.subi %[[LAST]], %arg0
func.func @guarded(%lower: index, %upper: index, %step: index) {
  scf.for %i = %lower to %upper step %step {
    "test.use"(%i) : (index) -> ()
  } {target}
  return
}

// CHECK-LABEL: func.func @narrow_unsigned(
// CHECK:         arith.maxui
// CHECK:         arith.ceildivui
// CHECK:         arith.remui
func.func @narrow_unsigned(%lower: i8, %upper: i8, %step: i8) {
  scf.for unsigned %i = %lower to %upper step %step : i8 {
    "test.use"(%i) : (i8) -> ()
  } {target}
  return
}

// CHECK-LABEL: func.func @unsigned_constants(
// CHECK:         scf.for unsigned %{{.*}} = %c0_i8 to %c-96_i8 step %c80_i8
// CHECK:         "test.use"(%c-96_i8)
func.func @unsigned_constants() {
  %c0 = arith.constant 0 : i8
  %c40 = arith.constant 40 : i8
  %c200 = arith.constant 200 : i8
  scf.for unsigned %i = %c0 to %c200 step %c40 : i8 {
    "test.use"(%i) : (i8) -> ()
  } {target}
  return
}

// CHECK-LABEL: func.func @never_runs(
// CHECK-NOT:     scf.for
// CHECK:         return %arg0
func.func @never_runs(%x: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %r = scf.for %i = %c5 to %c1 step %c1 iter_args(%a = %x) -> f32 {
    %b = arith.addf %a, %a : f32
    scf.yield %b : f32
  } {target}
  return %r : f32
}

// CHECK-LABEL: func.func @affine_guarded(
// CHECK:         affine.for %{{.*}} = 0 to #{{.*}}()[%arg0] step 2
// CHECK:         affine.for %{{.*}} = max #{{.*}}()[%arg0] to %arg0
func.func @affine_guarded(%n: index) {
  affine.for %i = 0 to %n {
    "test.use"(%i) : (index) -> ()
  } {target}
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  transform.loop.unroll %target {factor = 2} : !transform.any_op
}

// -----

func.func @step_overflows(%n: i8) {
  %c0 = arith.constant 0 : i8
  %c50 = arith.constant 50 : i8
  // expected-note @below {{3 times the step is not a positive i8}}
  scf.for %i = %c0 to %n step %c50 : i8 {
    "test.use"(%i) : (i8) -> ()
  } {target}
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  // expected-error @below {{failed to unroll}}
  transform.loop.unroll %target {factor = 3} : !transform.any_op
}

// -----

func.func @too_short() {
  affine.for %i = 0 to 2 {
    "test.use"(%i) : (index) -> ()
  } {target}
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  // expected-error @below {{failed to unroll}}
  transform.loop.unroll %target {factor = 3} : !transform.any_op
}

// -----

func.func @ragged_minimum(%n: index) {
  affine.for %i = 0 to min affine_map<()[s0] -> (s0, 6)>()[%n] {
    "test.use"(%i) : (index) -> ()
  } {target}
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  // expected-error @below {{failed to unroll}}
  transform.loop.unroll %target {factor = 3} : !transform.any_op
}

// -----

"test.op"() {target} : () -> ()

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  // expected-error @below {{failed to unroll, incorrect type of payload}}
  transform.loop.unroll %target {factor = 3} : !transform.any_op
}

// -----

// Neither loop passes the limit alone.
func.func @too_large(%n: index) {
  affine.for %i = 0 to %n {
    // expected-note @below {{target op}}
    affine.for %j = 0 to %n {
      "test.use"(%i, %j) : (index, index) -> ()
    } {target}
  } {target}
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  // expected-error @below {{unrolling by 2000 would pass the limit of 1000000 new ops}}
  transform.loop.unroll %target {factor = 2000} : !transform.any_op
}
