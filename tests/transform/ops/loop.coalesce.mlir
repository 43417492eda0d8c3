// Of two counts that may be negative, the second is raised to 0.
// CHECK-LABEL: func.func @guarded(
// CHECK:         %[[COUNT:.*]] = affine.max #{{.*}}()[%arg1]
// CHECK:         scf.for %[[I:.*]] = %{{.*}} iter_args(%[[A:.*]] = %arg2)
// CHECK-NEXT:      %[[AT:.*]]:2 = affine.delinearize_index %[[I]] into (%arg0, %[[COUNT]])
// CHECK-NEXT:      "test.use"(%[[A]])
// CHECK-NEXT:      scf.yield %[[AT]]#1
func.func @guarded(%m: index, %n: index, %x: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %m step %c1 iter_args(%a = %x) -> index {
    %s = scf.for %j = %c0 to %n step %c1 iter_args(%b = %a) -> index {
      "test.use"(%b) : (index) -> ()
      scf.yield %j : index
    }
    scf.yield %s : index
  } {target}
  return %r : index
}

// CHECK-LABEL: func.func @widened(
// CHECK:         %[[M:.*]] = arith.index_castui %{{.*}} : i32 to index
// CHECK:         %[[N:.*]] = arith.index_castui %{{.*}} : i32 to index
// CHECK:         %[[PRODUCT:.*]] = arith.muli %[[M]], %[[N]] : index
// CHECK-NEXT:    scf.for %{{.*}} to %[[PRODUCT]]
// CHECK-NOT:     scf.for
func.func @widened(%m: i32, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  scf.for %i = %c0 to %m step %c1 : i32 {
    scf.for %j = %c0 to %n step %c1 : i32 {
      "test.use"(%i, %j) : (i32, i32) -> ()
    }
  } {target}
  return
}

// The third loop starts at the second's position, so there are two bands.
// CHECK-LABEL: func.func @two_bands(
// CHECK-COUNT-2: scf.for
// CHECK-NOT:     scf.for
func.func @two_bands() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c4 step %c1 {
      scf.for %k = %j to %c4 step %c1 {
        scf.for %l = %c0 to %c4 step %c1 {
          "test.use"(%i, %j, %k, %l) : (index, index, index, index) -> ()
        }
      }
    }
  } {target}
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  %merged = transform.loop.coalesce %target : (!transform.any_op) -> !transform.any_op
}

// -----

// In one loop, %a would change with each step of %j.
func.func @reads_outer_iter_arg(%x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %x) -> f32 {
    %s = scf.for %j = %c0 to %c4 step %c1 iter_args(%b = %a) -> f32 {
      %c = arith.addf %a, %b : f32
      scf.yield %c : f32
    }
    scf.yield %s : f32
  } {target}
  return %r : f32
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  // expected-error @below {{failed to coalesce}}
  %merged = transform.loop.coalesce %target : (!transform.any_op) -> !transform.any_op
}

// -----

func.func @affine_iter_args(%x: f32) {
  affine.for %i = 0 to 4 {
    %s = affine.for %j = 0 to 4 iter_args(%b = %x) -> f32 {
      %c = "test.use"(%b) : (f32) -> f32
      affine.yield %c : f32
    }
  } {target}
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  // expected-error @below {{failed to coalesce}}
  %merged = transform.loop.coalesce %target : (!transform.any_op) -> !transform.any_op
}

// -----

func.func @affine_not_from_zero() {
  affine.for %i = 1 to 4 {
    affine.for %j = 0 to 4 {
    }
  } {target}
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
  // expected-error @below {{failed to coalesce}}
  %merged = transform.loop.coalesce %target : (!transform.any_op) -> !transform.any_op
}
