// The loop interface, and the spellings of older scripts.
func.func @f(%n: index, %x: f32, %y: i8) {
  // expected-remark @below {{loop}}
  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %y) -> (f32, i8) {
    "x.a"() : () -> ()
    "x.a"() : () -> ()
    scf.yield %a, %b : f32, i8
  }
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !pdl.operation):
  %ops = structured.match ops{["x.a"]} in %root
  %loop = loop.get_parent_for %ops
  test_print_remark_at_operand %loop, "loop"
  %loop_size = transform.num_associations %loop : (!transform.any_op) -> !transform.param<i64>
  // expected-remark @below {{size 1 :}}
  transform.debug.emit_param_as_remark %loop_size, "size" : !transform.param<i64>
  %inits = irdb.get_inits %loop
  %carried = irdb.get_region_iter_args %loop
  %all = merge_handles deduplicate %inits, %carried
  %types = get_type %all
  // expected-remark @below {{f32, i8, f32, i8}}
  debug.emit_param_as_remark %types
}

// -----

// expected-note @below {{target op}}
"x.a"() : () -> ()

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %op = structured.match ops{["x.a"]} in %root
  // expected-error @below {{expected a loop-like op, but got 'x.a'}}
  %inits = irdb.get_inits %op
}

// -----

// mlir-opt aborts on a handle that is too short for overflow_result.
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %a, %b, %c = split_handle %root {overflow_result = 2, fail_on_payload_too_small = false}
  %a_size = transform.num_associations %a : (!transform.any_op) -> !transform.param<i64>
  // expected-remark @below {{size 1 :}}
  transform.debug.emit_param_as_remark %a_size, "size" : !transform.param<i64>
  %c_size = transform.num_associations %c : (!transform.any_op) -> !transform.param<i64>
  // expected-remark @below {{size 0 :}}
  transform.debug.emit_param_as_remark %c_size, "size" : !transform.param<i64>
}

// -----

// foreach leaves out an op that an earlier iteration erased.
func.func @f(%x: i32) {
  %0 = arith.addi %x, %x : i32
  %1 = arith.muli %x, %x : i32
  return
}

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %f = structured.match ops{["func.func"]} in %root
  %dead = structured.match ops{["arith.addi", "arith.muli"]} in %f
  %rounds = foreach %dead -> !transform.any_op {
  ^bb0(%op: !transform.any_op):
    apply_dce to %f
    transform.yield %f : !transform.any_op
  }
  %rounds_size = transform.num_associations %rounds : (!transform.any_op) -> !transform.param<i64>
  // expected-remark @below {{size 1 :}}
  transform.debug.emit_param_as_remark %rounds_size, "size" : !transform.param<i64>
}

// -----

// Params from SQL.
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %mixed = sql.select "VALUES (1), (0.5), ('it''s')" : () -> !transform.any_param
  // expected-remark @below {{1 : i64, 5.000000e-01 : f64, "it's"}}
  debug.emit_param_as_remark %mixed
}
