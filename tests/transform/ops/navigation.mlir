// Every filter of structured.match.
func.func @f(%a: i32, %b: f32, %n: index) {
  %0 = "x.op"(%a, %a) {k = 1 : i32, u} : (i32, i32) -> i32
  %1 = "x.op"(%a, %b) {k = 1} : (i32, f32) -> f32
  %2:2 = "x.op"(%b, %b) : (f32, f32) -> (f32, f32)
  scf.for %i = %n to %n step %n {
    "x.copy"(%n) : (index) -> ()
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %all = transform.structured.match in %f : (!transform.any_op) -> !transform.any_op
    %all_size = transform.num_associations %all : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{size 8 :}}
    transform.debug.emit_param_as_remark %all_size, "size" : !transform.param<i64>
    %k = transform.structured.match attributes {k = 1 : i32, u} in %f : (!transform.any_op) -> !transform.any_op
    %k_size = transform.num_associations %k : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{size 1 :}}
    transform.debug.emit_param_as_remark %k_size, "size" : !transform.param<i64>
    %named = transform.structured.match attributes {sym_name = "f"} in %f : (!transform.any_op) -> !transform.any_op
    %named_size = transform.num_associations %named : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{size 1 :}}
    transform.debug.emit_param_as_remark %named_size, "size" : !transform.param<i64>
    %floats = transform.structured.match filter_result_type = f32 in %f : (!transform.any_op) -> !transform.any_op
    %floats_size = transform.num_associations %floats : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{size 1 :}}
    transform.debug.emit_param_as_remark %floats_size, "size" : !transform.param<i64>
    %same = transform.structured.match ops{["x.op", "x.op"]} filter_operand_types = [f32] in %f : (!transform.any_op) -> !transform.any_op
    %same_size = transform.num_associations %same : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{size 1 :}}
    transform.debug.emit_param_as_remark %same_size, "size" : !transform.param<i64>
    %mixed = transform.structured.match ops{["x.op"]} filter_operand_types = [i32, f32] in %f : (!transform.any_op) -> !transform.any_op
    %mixed_size = transform.num_associations %mixed : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{size 1 :}}
    transform.debug.emit_param_as_remark %mixed_size, "size" : !transform.param<i64>
    %loops = transform.structured.match interface{LoopLikeInterface} in %f : (!transform.any_op) -> !transform.any_op
    %loops_size = transform.num_associations %loops : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{size 1 :}}
    transform.debug.emit_param_as_remark %loops_size, "size" : !transform.param<i64>
    %none = transform.structured.match ops{["x.op"]} interface{LoopLikeInterface} in %f : (!transform.any_op) -> !transform.any_op
    %none_size = transform.num_associations %none : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{size 0 :}}
    transform.debug.emit_param_as_remark %none_size, "size" : !transform.param<i64>
    %nothing = transform.structured.match ops{[]} in %f : (!transform.any_op) -> !transform.any_op
    %nothing_size = transform.num_associations %nothing : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{size 0 :}}
    transform.debug.emit_param_as_remark %nothing_size, "size" : !transform.param<i64>
    // expected-error @below {{must contain as much types as the number of operands}}
    %bad = transform.structured.match filter_operand_types = [i32, f32] in %f : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%m: memref<4xf32>) {
  "linalg.generic"(%m) <{indexing_maps = [affine_map<(i) -> (i)>], iterator_types = [#linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 0, 1>}> ({
  ^bb0(%x: f32):
    "linalg.yield"(%x) : (f32) -> ()
  }) : (memref<4xf32>) -> ()
  "linalg.softmax"(%m, %m) <{dimension = 0 : i64}> : (memref<4xf32>, memref<4xf32>) -> ()
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %structured = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    %structured_size = transform.num_associations %structured : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{size 1 :}}
    transform.debug.emit_param_as_remark %structured_size, "size" : !transform.param<i64>
    %tileable = transform.structured.match interface{TilingInterface} in %root : (!transform.any_op) -> !transform.any_op
    %tileable_size = transform.num_associations %tileable : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{size 2 :}}
    transform.debug.emit_param_as_remark %tileable_size, "size" : !transform.param<i64>
    // expected-error @below {{requires exactly one target handle}}
    %bad = transform.structured.match in %tileable : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// Positions keep the order in which they are listed.
func.func @f(%a: i1, %b: i8, %c: i16) {
  // expected-note @below {{while considering positions of this payload operation}}
  %0:3 = "x.op"(%a, %b, %c) : (i1, i8, i16) -> (f16, tensor<2xf32>, complex<f64>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["x.op"]} in %root : (!transform.any_op) -> !transform.any_op
    %operands = transform.get_operand %op[-1, 0] : (!transform.any_op) -> !transform.any_value
    %types = transform.get_type %operands : (!transform.any_value) -> !transform.type
    // expected-remark @below {{i16, i1}}
    transform.debug.emit_param_as_remark %types : !transform.type
    %results = transform.get_result %op[except(-3)] : (!transform.any_op) -> !transform.any_value
    %elements = transform.get_type elemental %results : (!transform.any_value) -> !transform.any_param
    // expected-remark @below {{f32, complex<f64>}}
    transform.debug.emit_param_as_remark %elements : !transform.any_param
    transform.sequence %op : !transform.any_op failures(suppress) {
    ^bb0(%same: !transform.any_op):
      %under = transform.get_result %same[-4] : (!transform.any_op) -> !transform.any_value
      %under_size = transform.num_associations %under : (!transform.any_value) -> !transform.param<i64>
      // expected-remark @below {{size 0 :}}
      transform.debug.emit_param_as_remark %under_size, "size" : !transform.param<i64>
    }
    // expected-error @below {{repeated position 2 (updated from -1)}}
    %twice = transform.get_operand %op[2, -1] : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}

// -----

// expected-remark @below {{isolated}}
func.func @f() {
  "x.outer"() ({
    "x.leaf"() : () -> ()
  }) : () -> ()
  "x.leaf"() : () -> ()
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %leaves = transform.structured.match ops{["x.leaf"]} in %root : (!transform.any_op) -> !transform.any_op
    %isolated = transform.get_parent_op %leaves {isolated_from_above, deduplicate} : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %isolated, "isolated" : !transform.any_op
    %isolated_size = transform.num_associations %isolated : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{size 1 :}}
    transform.debug.emit_param_as_remark %isolated_size, "size" : !transform.param<i64>
    %some = transform.get_parent_op %leaves {op_name = "x.outer", allow_empty_results} : (!transform.any_op) -> !transform.any_op
    %some_size = transform.num_associations %some : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{size 1 :}}
    transform.debug.emit_param_as_remark %some_size, "size" : !transform.param<i64>
    %second = transform.get_parent_op %leaves {nth_parent = 2} : (!transform.any_op) -> !transform.any_op
    %second_size = transform.num_associations %second : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{size 2 :}}
    transform.debug.emit_param_as_remark %second_size, "size" : !transform.param<i64>
    transform.yield
  }
}

// -----

// expected-note @below {{payload operation}}
func.func private @f()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{incompatible payload operation name expected scf.for vs func.func}}
    %loop = transform.cast %f : !transform.any_op to !transform.op<"scf.for">
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{expected the type of the parameter attribute ('i32') to match the parameter type ('i64')}}
    %p = transform.param.constant 1 : i32 -> !transform.param<i64>
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{expected type attribute, got 0 : i32}}
    %p = transform.param.constant 0 : i32 -> !transform.type
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %two = transform.param.constant 2 -> !transform.param<i64>
    %three = transform.param.constant 3 -> !transform.param<i64>
    // expected-note @below {{value # 1 associated with the parameter defined here}}
    %given = transform.merge_handles %two, %three : !transform.param<i64>
    %one = transform.merge_handles %root, %root : !transform.any_op
    %limits = transform.replicate num(%one) %three : !transform.any_op, !transform.param<i64>
    transform.match.param.cmpi le %given, %limits : !transform.param<i64>
    // expected-error @below {{expected parameter to be less than 3, got 3}}
    transform.match.param.cmpi lt %given, %limits : !transform.param<i64>
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %two = transform.param.constant 2 -> !transform.param<i64>
    %both = transform.merge_handles %two, %two : !transform.param<i64>
    // expected-error @below {{parameters have different payload lengths (1 vs 2)}}
    transform.match.param.cmpi eq %two, %both : !transform.param<i64>
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %text = transform.param.constant "2" -> !transform.any_param
    // expected-error @below {{non-integer parameter value not expected}}
    transform.match.param.cmpi eq %text, %text : !transform.any_param
    transform.yield
  }
}
