// Arguments come in post-order, and index constants are copied, last first.
// CHECK-LABEL: func.func @kernel(
// CHECK-SAME:    %[[X:.*]]: f32, %{{.*}}: index, %[[N:.*]]: index, %{{.*}}: index, %[[INIT:.*]]: f32) -> f32
// CHECK-NEXT:    %[[C1:.*]] = arith.constant 1
// CHECK-NEXT:    %[[C0:.*]] = arith.constant 0
// CHECK-NEXT:    %[[R:.*]] = scf.for %{{.*}} = %[[C0]] to %[[N]] step %[[C1]] iter_args(%[[A:.*]] = %[[INIT]])
// CHECK-NEXT:      arith.addf %[[A]], %[[X]]
// CHECK:         return %[[R]]
// CHECK-LABEL: func.func @sum(
// CHECK:         %[[WRAPPED:.*]] = scf.execute_region -> f32
// CHECK-NEXT:      %[[CALL:.*]] = func.call @kernel(%arg1, %c0, %arg0, %c1, %cst)
// CHECK-NEXT:      scf.yield %[[CALL]]
// CHECK:         return %[[WRAPPED]]
func.func @sum(%n: index, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %zero) -> f32 {
    %b = arith.addf %a, %x : f32
    scf.yield %b : f32
  } {target}
  return %r : f32
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  %function, %call = transform.loop.outline %target {func_name = "kernel"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
}

// -----

// A taken name, a target that is no loop, and one target inside another.
// CHECK-LABEL: func.func private @part_0()
// CHECK-NEXT:  func.func @part_1() {
// CHECK-NEXT:    scf.execute_region {
// CHECK-NEXT:      "test.inner"
// CHECK:       func.func @part_2() {
// CHECK:         func.call @part_1()
// CHECK:       func.func @part() {
// CHECK:         func.call @part_2()
func.func private @part_0()
func.func @part() {
  scf.execute_region {
    scf.execute_region {
      "test.inner"() : () -> ()
      scf.yield
    } {target}
    scf.yield
  } {target}
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  %function, %call = transform.loop.outline %target {func_name = "part"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
}

// -----

// The function goes in the nearest module, under a name that needs quotes.
// CHECK-LABEL: module @inner
// CHECK-NEXT:    func.func @"a \22%1\22 b"(
// CHECK:         func.call @"a \22%1\22 b"(
module @inner {
  func.func @quoted(%n: index) {
    affine.for %i = 0 to %n {
    } {target}
    return
  }
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  %function, %call = transform.loop.outline %target {func_name = "a \"%1\" b"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
}

// -----

// expected-note @below {{target op}}
scf.execute_region {
  scf.yield
} {target}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  // expected-error @+2 {{failed to outline}}
  // expected-note @below {{not inside a function}}
  %function, %call = transform.loop.outline %target {func_name = "f"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
}

// -----

func.func @no_region() {
  // expected-note @below {{target op}}
  "test.op"() {target} : () -> ()
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  // expected-error @below {{failed to outline}}
  %function, %call = transform.loop.outline %target {func_name = "f"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
}

// -----

func.func @escapes() -> memref<f32> {
  // expected-note @below {{target op}}
  %r = scf.execute_region -> memref<f32> {
    %m = memref.alloca() : memref<f32>
    scf.yield %m : memref<f32>
  } {target}
  return %r : memref<f32>
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  // expected-error @+2 {{failed to outline}}
  // expected-note @below {{would not outlive}}
  %function, %call = transform.loop.outline %target {func_name = "f"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
}
