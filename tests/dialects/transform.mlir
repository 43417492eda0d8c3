module attributes {transform.with_named_sequence} {
  transform.named_sequence @matcher(%arg0: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %arg0 ["scf.for", "scf.if"] : !transform.any_op
    transform.match.operation_empty %arg0 : !transform.any_op
    transform.yield %arg0 : !transform.any_op
  }
  transform.named_sequence @other(%arg0: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %arg0 : !transform.any_op
  }
  transform.named_sequence private @action(%arg0: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %arg0 : !transform.any_op
  }
  transform.named_sequence @navigate(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["scf.for"]} attributes {note} in %arg0 : (!transform.any_op) -> !transform.op<"scf.for">
    %1 = transform.structured.match interface{TilingInterface} filter_result_type = f32 filter_operand_types = [f32, i1] in %arg0 : (!transform.any_op) -> !transform.any_op
    %2 = transform.get_parent_op %arg0 {deduplicate, nth_parent = 2 : i64, op_name = "func.func"} : (!transform.any_op) -> !transform.any_op
    %3 = transform.get_producer_of_operand %arg0[1] : (!transform.any_op) -> !transform.any_op
    %4 = transform.get_consumers_of_result %arg0[0] : (!transform.any_op) -> !transform.any_op
    %5 = transform.get_result %arg0[0, -1] : (!transform.any_op) -> !transform.any_value
    %6 = transform.get_operand %arg0[except(1)] : (!transform.any_op) -> !transform.any_value
    %7 = transform.get_operand %arg0[all] : (!transform.any_op) -> !transform.any_value
    %8 = transform.get_defining_op %5 : (!transform.any_value) -> !transform.any_op
    %9 = transform.get_type elemental %5 : (!transform.any_value) -> !transform.type
    %10 = transform.select "scf.if" in %arg0 : (!transform.any_op) -> !transform.any_op
    %11 = transform.cast %0 : !transform.op<"scf.for"> to !transform.any_op
    %12 = transform.merge_handles deduplicate %1, %2 : !transform.any_op
    %13:2 = transform.split_handle %12 {overflow_result = 1 : i64, pass_through_empty_handle = false} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %14:2 = transform.replicate num(%arg0) %1, %5 : !transform.any_op, !transform.any_op, !transform.any_value
    %15 = transform.num_associations %arg0 : (!transform.any_op) -> !transform.param<i64>
    %16 = transform.param.constant 3 : i64 -> !transform.param<i64>
    transform.match.param.cmpi le %15, %16 : !transform.param<i64>
    transform.debug.emit_param_as_remark %15, "count" at %arg0 : !transform.param<i64>, !transform.any_op
    transform.debug.emit_param_as_remark %15 : !transform.param<i64>
    transform.debug.emit_remark_at %5, "here" : !transform.any_value
    transform.print %arg0 {name = "root", skip_regions} : !transform.any_op
    transform.print 
    transform.verify %arg0 : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @control(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.include @matcher failures(suppress) (%arg0) : (!transform.any_op) -> !transform.any_op
    %1 = transform.collect_matching @matcher in %arg0 : (!transform.any_op) -> !transform.any_op
    %2 = transform.foreach %0, %1 with_zip_shortest : !transform.any_op, !transform.any_op -> !transform.any_op {
    ^bb0(%arg1: !transform.any_op, %arg2: !transform.any_op):
      transform.yield %arg1 : !transform.any_op
    }
    transform.sequence %0, %1 : (!transform.any_op, !transform.any_op) failures(propagate) attributes {note} {
    ^bb0(%arg1: !transform.any_op, %arg2: !transform.any_op):
      %3 = get_parent_op %arg1 : (!transform.any_op) -> !transform.any_op
      sequence %arg1 : !transform.any_op failures(suppress) {
      ^bb0(%arg3: !transform.any_op):
      }
    }
    transform.alternatives %2 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
    }, {
    ^bb0(%arg1: !transform.any_op):
    }
    %updated_root, %yielded = transform.foreach_match restrict_root flatten_results in %arg0 
        @matcher -> @action, 
        @other -> @action : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
  transform.named_sequence @rewrite(%arg0: !transform.op<"scf.for"> {transform.consumed}, %arg1: !transform.any_op {transform.consumed}, %arg2: !transform.param<i64> {transform.readonly}) {
    transform.annotate %arg1 "note" : !transform.any_op
    transform.annotate %arg1 "note" = %arg2 : !transform.any_op, !transform.param<i64>
    transform.apply_cse to %arg1 : !transform.any_op
    transform.apply_dce to %arg1 : !transform.any_op
    transform.apply_licm to %arg1 : !transform.any_op
    transform.scf.take_assumed_branch %arg1 take_else_branch : (!transform.any_op) -> ()
    %peeled_loop, %remainder_loop = transform.loop.peel %arg0 {peel_front = true} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    %0 = transform.loop.coalesce %peeled_loop : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %0 {factor = 4 : i64} : !transform.any_op
    transform.loop.promote_if_one_iteration %remainder_loop : !transform.any_op
    %function, %call = transform.loop.outline %arg1 {func_name = "kernel"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}

