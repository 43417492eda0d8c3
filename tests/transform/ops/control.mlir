// CHECK: "x.a"() {n = 1 : i64}
// CHECK: "x.b"() {n = 2 : i64}
// CHECK: "x.c"() :
"x.a"() : () -> ()
"x.b"() : () -> ()
"x.c"() : () -> ()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["x.a", "x.b", "x.c"]} in %root : (!transform.any_op) -> !transform.any_op
    %one = transform.param.constant 1 -> !transform.param<i64>
    %two = transform.param.constant 2 -> !transform.param<i64>
    %numbers = transform.merge_handles %one, %two : !transform.param<i64>
    %seen = transform.foreach %ops, %numbers with_zip_shortest : !transform.any_op, !transform.param<i64> -> !transform.any_op {
    ^bb0(%op: !transform.any_op, %number: !transform.param<i64>):
      transform.annotate %op "n" = %number : !transform.any_op, !transform.param<i64>
      transform.yield %op : !transform.any_op
    }
    %seen_size = transform.num_associations %seen : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{size 2 :}}
    transform.debug.emit_param_as_remark %seen_size, "size" : !transform.param<i64>
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %twice = transform.merge_handles %root, %root : !transform.any_op
    // expected-error @below {{prior targets' payload size (1) differs from payload size (2) of target}}
    transform.foreach %root, %twice : !transform.any_op, !transform.any_op {
    ^bb0(%a: !transform.any_op, %b: !transform.any_op):
    }
    transform.yield
  }
}

// -----

// An include that suppresses goes on, and one that propagates gives empty results.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @fails(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_empty %op : !transform.any_op
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %kept = transform.include @fails failures(suppress) (%root) : (!transform.any_op) -> !transform.any_op
    %kept_size = transform.num_associations %kept : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{size 1 :}}
    transform.debug.emit_param_as_remark %kept_size, "size" : !transform.param<i64>
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%same: !transform.any_op):
      %lost = transform.include @fails failures(propagate) (%same) : (!transform.any_op) -> !transform.any_op
      %lost_size = transform.num_associations %lost : (!transform.any_op) -> !transform.param<i64>
      // expected-remark @below {{size 0 :}}
      transform.debug.emit_param_as_remark %lost_size, "size" : !transform.param<i64>
    }
    transform.yield
  }
}

// -----

// A definite failure cannot be suppressed.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %twice = transform.merge_handles %root, %root : !transform.any_op
    transform.sequence %twice : !transform.any_op failures(suppress) {
    ^bb0(%ops: !transform.any_op):
      // expected-error @below {{SingleOpMatchOpTrait requires the operand handle to point to a single payload op}}
      transform.match.operation_name %ops ["x.a"] : !transform.any_op
    }
    transform.yield
  }
}

// -----

func.func @f() {
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{all alternatives failed}}
    transform.alternatives %f : !transform.any_op {
    ^bb0(%scope: !transform.any_op):
      transform.match.operation_empty %scope : !transform.any_op
    }
    transform.yield
  }
}

// -----

// expected-note @below {{scope}}
"x.a"() : () -> ()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %a = transform.structured.match ops{["x.a"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{only isolated-from-above ops can be alternative scopes}}
    transform.alternatives %a : !transform.any_op {
    ^bb0(%scope: !transform.any_op):
    }
    transform.yield
  }
}

// -----

// expected-note @below {{scope}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{scope must not contain the transforms being applied}}
    transform.alternatives %root : !transform.any_op {
    ^bb0(%scope: !transform.any_op):
    }
    transform.yield
  }
}

// -----

// The first matcher that accepts an op wins, and the root is tried only with restrict_root.
// CHECK: func.func @f() attributes {second}
// CHECK: "x.a"() {first, second}
// CHECK: return {second}
func.func @f() {
  "x.a"() : () -> ()
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_a(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["x.a"] : !transform.any_op
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @any(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @first(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.annotate %op "first" : !transform.any_op
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @second(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.annotate %op "second" : !transform.any_op
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %g, %inner = transform.foreach_match in %f @is_a -> @first, @any -> @second : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %inner_size = transform.num_associations %inner : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{size 2 :}}
    transform.debug.emit_param_as_remark %inner_size, "size" : !transform.param<i64>
    %h, %all = transform.foreach_match restrict_root in %g @any -> @second : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %all_size = transform.num_associations %all : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{size 3 :}}
    transform.debug.emit_param_as_remark %all_size, "size" : !transform.param<i64>
    %found = transform.collect_matching @any in %h : (!transform.any_op) -> !transform.any_op
    %found_size = transform.num_associations %found : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{size 3 :}}
    transform.debug.emit_param_as_remark %found_size, "size" : !transform.param<i64>
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @searches(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    // expected-error @below {{expected operations in the match part to implement MatchOpInterface}}
    %inner = transform.structured.match in %op : (!transform.any_op) -> !transform.any_op
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %found = transform.collect_matching @searches in %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: IR printer: seen ]]]
// CHECK-NEXT: "x.a"
"x.a"() : () -> ()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %a = transform.structured.match ops{["x.a"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.print %a {name = "seen"} : !transform.any_op
    transform.yield
  }
}
