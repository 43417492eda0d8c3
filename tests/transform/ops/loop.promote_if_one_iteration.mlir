// Each insert goes to its own output, whatever their order.
// CHECK-LABEL: func.func @inserts(
// CHECK:         %[[A:.*]] = tensor.insert_slice %arg2 into %arg0[%c0]
// CHECK-NEXT:    %[[B:.*]] = tensor.insert_slice %arg2 into %[[A]][4]
// CHECK-NEXT:    return %[[B]], %arg1
func.func @inserts(%x: tensor<8xf32>, %y: tensor<8xf32>, %t: tensor<2xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %r:2 = scf.forall (%i) in (1) shared_outs(%a = %x, %b = %y) -> (tensor<8xf32>, tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %a[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
      tensor.parallel_insert_slice %t into %a[4] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  } {target}
  return %r#0, %r#1 : tensor<8xf32>, tensor<8xf32>
}

// From 100 to 200 is one step unsigned, and none signed.
// CHECK-LABEL: func.func @unsigned(
// CHECK-NOT:     scf.for
// CHECK:         "test.unsigned"(%c100_i8)
// CHECK-NEXT:    return
func.func @unsigned() {
  %c100 = arith.constant 100 : i8
  %c200 = arith.constant 200 : i8
  scf.for unsigned %i = %c100 to %c200 step %c100 : i8 {
    "test.unsigned"(%i) : (i8) -> ()
  } {target}
  scf.for %i = %c100 to %c200 step %c100 : i8 {
    "test.signed"(%i) : (i8) -> ()
  } {target}
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  transform.loop.promote_if_one_iteration %target : !transform.any_op
}

// -----

// expected-note @below {{when applied to this op}}
"test.op"() {target} : () -> ()

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  // expected-error @below {{transform applied to the wrong op kind}}
  transform.loop.promote_if_one_iteration %target : !transform.any_op
}

// -----

func.func @outer_first(%n: index) {
  // expected-note @below {{ancestor payload op}}
  affine.for %i = 0 to %n {
    // expected-note @below {{descendant payload op}}
    affine.for %j = 0 to %n {
    } {inner}
  } {outer}
  return
}

transform.sequence failures(suppress) {
^bb0(%root: !transform.any_op):
  %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.any_op
  %inner = transform.structured.match attributes {inner} in %root : (!transform.any_op) -> !transform.any_op
  %both = transform.merge_handles %outer, %inner : !transform.any_op
  // expected-error @+2 {{ancestor payload operation before its descendant}}
  // expected-note @below {{the ancestor is likely erased or rewritten}}
  transform.loop.promote_if_one_iteration %both : !transform.any_op
}
