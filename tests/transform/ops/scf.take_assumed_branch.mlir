// CHECK-LABEL: func.func @nested(
// CHECK-NEXT:    %[[R:.*]] = "test.kept"
// CHECK-NEXT:    return %[[R]], %arg1
func.func @nested(%c: i1, %x: f32) -> (f32, f32) {
  %r:2 = scf.if %c -> (f32, f32) {
    scf.yield %x, %x : f32, f32
  } else {
    %s = scf.if %c -> f32 {
      scf.yield %x : f32
    } else {
      %kept = "test.kept"() : () -> f32
      scf.yield %kept : f32
    } {target}
    scf.yield %s, %x : f32, f32
  } {target}
  return %r#0, %r#1 : f32, f32
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  transform.scf.take_assumed_branch %target take_else_branch : (!transform.any_op) -> ()
}

// -----

func.func @no_else(%c: i1) {
  scf.if %c {
  } {target}
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  // expected-error @below {{requires an scf.if op with a single-block `else` region}}
  transform.scf.take_assumed_branch %target take_else_branch : (!transform.any_op) -> ()
}

// -----

// expected-note @below {{when applied to this op}}
"test.op"() {target} : () -> ()

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  // expected-error @below {{transform applied to the wrong op kind}}
  transform.scf.take_assumed_branch %target : (!transform.any_op) -> ()
}
