// CHECK-LABEL: func.func @guarded(
// CHECK:         %[[SPLIT:.*]] = affine.apply
// CHECK-NEXT:    %[[START:.*]] = arith.maxsi %[[SPLIT]], %arg0
// CHECK-NEXT:    %[[MAIN:.*]] = scf.for %{{.*}} = %arg0 to %[[SPLIT]] step %arg2 iter_args(%{{.*}} = %arg0)
// CHECK-NEXT:      affine.apply #{{.*}}()[%arg2]
// CHECK:         %[[REST:.*]] = scf.for %[[I:.*]] = %[[START]] to %arg1 step %arg2 iter_args(%{{.*}} = %[[MAIN]])
// CHECK-NEXT:      affine.apply #{{.*}}(%[[I]])[%arg1]
// CHECK:         return %[[REST]]
func.func @guarded(%lower: index, %upper: index, %step: index) -> index {
  %r = scf.for %i = %lower to %upper step %step iter_args(%a = %lower) -> index {
    %size = affine.min affine_map<(d0)[s0, s1] -> (s1, s0 - d0)>(%i)[%upper, %step]
    scf.yield %size : index
  } {target}
  return %r : index
}

// CHECK-LABEL: func.func @integers(
// CHECK-NEXT:    %[[LAST:.*]] = arith.maxsi %arg1, %arg0 : i32
// CHECK-NEXT:    %[[SPAN:.*]] = arith.subi %[[LAST]], %arg0
// CHECK-NEXT:    %[[PARTIAL:.*]] = arith.remui %[[SPAN]], %arg2
// CHECK-NEXT:    %[[SPLIT:.*]] = arith.subi %[[LAST]], %[[PARTIAL]]
// CHECK-NEXT:    scf.for %{{.*}} = %arg0 to %[[SPLIT]]
// CHECK:         scf.for %{{.*}} = %[[SPLIT]] to %arg1
func.func @integers(%lower: i32, %upper: i32, %step: i32) {
  scf.for %i = %lower to %upper step %step : i32 {
  } {target}
  return
}

// An affine induction variable cannot be a symbol.
// CHECK-LABEL: func.func @in_affine_loop(
// CHECK-NOT:     arith.maxsi
// CHECK:         arith.remui
func.func @in_affine_loop() {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  affine.for %n = 0 to 10 {
    scf.for %i = %c0 to %n step %c4 {
    } {target}
  }
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.op<"scf.for">
  %main, %peeled = transform.loop.peel %target : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
}

// -----

// The peeled step is guarded, and still reads the real upper bound.
// CHECK-LABEL: func.func @front(
// CHECK:         %[[SPLIT:.*]] = arith.constant 5
// CHECK-NEXT:    %[[END:.*]] = arith.minsi %[[SPLIT]], %arg0
// CHECK-NEXT:    scf.for %{{.*}} = %c1 to %[[END]]
// CHECK-NEXT:      "test.use"(%arg0)
// CHECK:         scf.for %{{.*}} = %[[SPLIT]] to %arg0
func.func @front(%upper: index) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c1 to %upper step %c4 {
    "test.use"(%upper) : (index) -> ()
  } {target}
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.op<"scf.for">
  %main, %peeled = transform.loop.peel %target {peel_front = true} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
}

// -----

func.func @once() {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c1 to %c4 step %c4 {
  } {target}
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.op<"scf.for">
  // expected-error @below {{failed to peel the first iteration}}
  %main, %peeled = transform.loop.peel %target {peel_front = true} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
}

// -----

func.func @once_and_wide() {
  %c1 = arith.constant 1 : i128
  %c4 = arith.constant 4 : i128
  scf.for %i = %c1 to %c4 step %c4 : i128 {
  } {target}
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.op<"scf.for">
  // expected-error @below {{failed to peel the first iteration}}
  %main, %peeled = transform.loop.peel %target {peel_front = true} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
}

// -----

func.func @steps_away() {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %back = arith.constant -1 : index
  scf.for %i = %c0 to %c4 step %back {
  } {target}
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.op<"scf.for">
  // expected-error @below {{failed to peel the first iteration}}
  %main, %peeled = transform.loop.peel %target {peel_front = true} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
}

// -----

func.func @multiple_of_step(%n: index, %step: index) {
  %c0 = arith.constant 0 : index
  %upper = affine.apply affine_map<()[s0, s1] -> (s0 * s1)>()[%n, %step]
  scf.for %i = %c0 to %upper step %step {
  } {target}
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.op<"scf.for">
  // expected-error @below {{failed to peel the last iteration}}
  %main, %peeled = transform.loop.peel %target {fail_if_already_divisible = true} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
}

// -----

func.func @peeled_twice(%lower: index, %upper: index, %step: index) {
  scf.for %i = %lower to %upper step %step {
  } {target}
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.op<"scf.for">
  %main, %peeled = transform.loop.peel %target : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
  %again = transform.cast %main : !transform.any_op to !transform.op<"scf.for">
  // expected-error @below {{failed to peel the last iteration}}
  transform.loop.peel %again : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
}
