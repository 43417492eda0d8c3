// expected-note @below {{ancestor payload op}}
func.func @f() {
  // expected-note @below {{nested payload op}}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-note @below {{handle to invalidated ops}}
    %return = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{invalidated by this transform op that consumes its operand #0 and invalidates all handles}}
    transform.foreach %f : !transform.any_op {
    ^bb0(%one: !transform.any_op):
      transform.test_consume_operand %one : !transform.any_op
    }
    // expected-error @below {{op uses a handle invalidated by a previously executed transform op}}
    transform.debug.emit_remark_at %return, "never" : !transform.any_op
    transform.yield
  }
}

// -----

// A handle to what is around a consumed op stays valid, and so does a caller's.
// expected-remark @below {{around}}
func.func @f() {
  // expected-remark @below {{caller}}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @consumes_inside(%f: !transform.any_op {transform.readonly}) {
    %own = transform.structured.match ops{["func.return"]} in %f : (!transform.any_op) -> !transform.any_op
    transform.test_consume_operand %own : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %return = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.include @consumes_inside failures(propagate) (%f) : (!transform.any_op) -> ()
    transform.debug.emit_remark_at %return, "caller" : !transform.any_op
    transform.test_consume_operand %return : !transform.any_op
    transform.debug.emit_remark_at %f, "around" : !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{repeated target op}}
"x.a"() : () -> ()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %a = transform.structured.match ops{["x.a"]} in %root : (!transform.any_op) -> !transform.any_op
    %twice = transform.merge_handles %a, %a : !transform.any_op
    // expected-error @below {{a handle passed as operand #0 and consumed by this operation points to a payload entity more than once}}
    transform.test_consume_operand %twice : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %none = transform.structured.match ops{["x.a"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{invalidated by this transform op that consumes its operand #0}}
    transform.test_consume_operand %none : !transform.any_op
    // expected-error @below {{op uses a handle associated with empty payload and invalidated by a previously executed transform op}}
    transform.test_consume_operand %none : !transform.any_op
    transform.yield
  }
}

// -----

// The second iteration finds that the first has invalidated an outer handle.
// expected-note @below {{ancestor payload op}}
// expected-note @below {{nested payload op}}
"x.a"() : () -> ()
"x.b"() : () -> ()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-note @below {{handle to invalidated ops}}
    %a = transform.structured.match ops{["x.a"]} in %root : (!transform.any_op) -> !transform.any_op
    %both = transform.structured.match ops{["x.a", "x.b"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.foreach %both : !transform.any_op {
    ^bb0(%one: !transform.any_op):
      // expected-error @below {{op uses a handle invalidated}}
      %copy = transform.merge_handles %a : !transform.any_op
      %own = transform.merge_handles %one : !transform.any_op
      // expected-note @below {{invalidated by this transform op that consumes its operand #0}}
      transform.test_consume_operand %own : !transform.any_op
    }
    transform.yield
  }
}

// -----

// Handles large enough to keep their members in a hash table: one is missed, and then one is hit.
// expected-note @below {{ancestor op associated with the consumed handle}}
"x.holder"() ({
  // expected-note @below {{op defining the value as result #0}}
  // expected-note @below {{payload value}}
  %0 = "x.inner"() : () -> i1
}) : () -> ()
"x.other"() : () -> ()
%1:40 = "x.wide"() : () -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1)
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %defining = transform.structured.match ops{["x.inner", "x.wide"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{invalidated handle}}
    %values = transform.get_result %defining[all] : (!transform.any_op) -> !transform.any_value
    %other = transform.structured.match ops{["x.other"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.test_consume_operand %other : !transform.any_op
    %values_size = transform.num_associations %values : (!transform.any_value) -> !transform.param<i64>
    // expected-remark @below {{size 41 :}}
    transform.debug.emit_param_as_remark %values_size, "size" : !transform.param<i64>
    %holder = transform.structured.match ops{["x.holder"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{invalidated by this transform op that consumes its operand #0}}
    transform.test_consume_operand %holder : !transform.any_op
    // expected-error @below {{op uses a handle invalidated}}
    transform.test_consume_operand %values : !transform.any_value
    transform.yield
  }
}
