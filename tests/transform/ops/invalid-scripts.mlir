module attributes {transform.with_named_sequence} {
  // expected-error @below {{argument #0 is consumed in the body but is not marked as such}}
  transform.named_sequence @f(%op: !transform.any_op {transform.readonly}) {
    transform.sequence %op : !transform.any_op failures(propagate) {
    ^bb0(%same: !transform.any_op):
      transform.test_consume_operand %same : !transform.any_op
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{argument #0 cannot be both readonly and consumed}}
  transform.named_sequence @f(%op: !transform.any_op {transform.readonly, transform.consumed}) {
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{must provide consumed/readonly status for arguments of external or called ops}}
  transform.named_sequence @f(!transform.any_op)
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-warning @below {{op argument #0 is not consumed in the body but is marked as consumed}}
  transform.named_sequence @f(%op: !transform.any_op {transform.consumed}) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-note @below {{operation on recursion stack}}
  transform.named_sequence @a() {
    transform.include @b failures(propagate) () : () -> ()
    transform.yield
  }
  // expected-error @below {{recursion not allowed in named sequences}}
  transform.named_sequence @b() {
    transform.include @a failures(propagate) () : () -> ()
    transform.yield
  }
}

// -----

// expected-note @below {{symbol table operation}}
module {
  // expected-error @below {{expects the parent symbol table to have the 'transform.with_named_sequence' attribute}}
  transform.named_sequence @f() {
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%op: !transform.any_op {transform.readonly}) -> !transform.op<"x.a"> {
    // expected-error @below {{the type of the terminator operand #0 must match the type of the corresponding parent op result}}
    transform.yield %op : !transform.any_op
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @f() -> !transform.any_op {
    // expected-error @below {{expected terminator to have as many operands as the parent op has results}}
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  func.func private @g()
  // expected-error @below {{expected 'transform.yield' as terminator}}
  transform.named_sequence @f() {
    // expected-note @below {{terminator}}
    func.call @g() : () -> ()
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{expected a non-empty body block}}
  "transform.named_sequence"() <{function_type = () -> (), sym_name = "f"}> ({
  ^bb0:
  }) : () -> ()
}

// -----

module attributes {transform.with_named_sequence} {
  transform.sequence failures(suppress) {
  ^bb0(%root: !transform.any_op):
    // expected-error @below {{symbol's parent must have the SymbolTable trait}}
    transform.named_sequence @f() {
      transform.yield
    }
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{does not reference a named transform sequence}}
    transform.include @missing failures(propagate) () : () -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%value: !transform.any_value {transform.readonly}) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{operand type mismatch: expected operand type '!transform.any_value', but provided '!transform.any_op' for operand number 0}}
    transform.include @f failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  // expected-error @below {{result #0 has more than one potential consumer}}
  %copy = transform.merge_handles %root : !transform.any_op
  // expected-note @below {{used here as operand #0}}
  transform.test_consume_operand %copy : !transform.any_op
  // expected-note @below {{used here as operand #0}}
  transform.test_consume_operand %copy : !transform.any_op
}

// -----

// expected-error @below {{expected children ops to implement TransformOpInterface}}
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  // expected-note @below {{op without interface}}
  %0 = arith.constant 0 : i32
}

// -----

// expected-note @below {{nested in another possible top-level op}}
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  // expected-error @below {{expects operands to be provided for a nested op}}
  transform.sequence failures(propagate) {
  ^bb0(%inner: !transform.any_op):
  }
}

// -----

// expected-error @below {{expects the entry block to have at least one argument}}
transform.sequence failures(propagate) {
}

// -----

// expected-error @below {{expects the types of the terminator operands to match the types of the result}}
%0 = transform.sequence -> !transform.any_op failures(propagate) {
^bb0(%root: !transform.any_op):
  // expected-note @below {{terminator}}
  transform.yield
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{expects the same number of results as the yield terminator has operands}}
    transform.foreach %root : !transform.any_op -> !transform.any_op {
    ^bb0(%op: !transform.any_op):
      transform.yield %op, %op : !transform.any_op, !transform.any_op
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{operand #0 must be TransformValueHandleTypeInterface instance, but got '!transform.any_op'}}
    %op = transform.get_defining_op %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{expected the listed values to be unique}}
    %values = transform.get_result %root[0, 0] : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{overflow_result is not a valid result index}}
    %parts:2 = transform.split_handle %root {overflow_result = 2} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{expected the type of the parameter attribute ('i64') to match the parameter type ('i32')}}
    %n = transform.num_associations %root : (!transform.any_op) -> !transform.param<i32>
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-note @below {{symbol declaration}}
  transform.named_sequence @matcher(%op: !transform.any_op {transform.readonly}, %more: !transform.any_op {transform.readonly}) {
    transform.yield
  }
  transform.named_sequence @action() {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{the number of operands (1) doesn't match the number of matcher arguments (2) for @matcher}}
    transform.foreach_match in %root @matcher -> @action : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @matcher(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @action() {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{mismatching number of matcher results and action arguments between @matcher (1) and @action (0)}}
    transform.foreach_match in %root @matcher -> @action : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @matcher(%op: !transform.any_op) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{expected the matcher argument to be marked readonly}}
    transform.collect_matching @matcher in %root : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{operation expects 1 extra value bindings, but 0 were provided to the interpreter}}
  transform.named_sequence @__transform_main(%root: !transform.any_op, %extra: !transform.any_op) {
    transform.yield
  }
}
