// CHECK: "a.op"() {each = 1 : i64, flag, shared = "two"}
// CHECK-NEXT: "a.op"() {each = "two", flag, shared = "two"}
"a.op"() : () -> ()
"a.op"() {shared = 0} : () -> ()

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["a.op"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %one = transform.param.constant 1 : i64 -> !transform.any_param
    %text = transform.param.constant "two" -> !transform.any_param
    %both = transform.merge_handles %one, %text : !transform.any_param
    transform.annotate %ops "flag" : !transform.any_op
    transform.annotate %ops "shared" = %text : !transform.any_op, !transform.any_param
    transform.annotate %ops "each" = %both : !transform.any_op, !transform.any_param
    transform.yield
  }
}

// -----

"a.op"() : () -> ()

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["a.op"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %one = transform.param.constant 1 : i64 -> !transform.any_param
    %text = transform.param.constant "two" -> !transform.any_param
    %both = transform.merge_handles %one, %text : !transform.any_param
    // expected-error @below {{parameter and target have different payload lengths (2 vs 1)}}
    transform.annotate %ops "each" = %both : !transform.any_op, !transform.any_param
    transform.yield
  }
}
