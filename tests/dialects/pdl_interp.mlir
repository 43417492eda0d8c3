module {
  pdl_interp.func @match(%arg0: !pdl.operation) {
    %0 = pdl_interp.get_operand 0 of %arg0
    %1 = pdl_interp.get_result 0 of %arg0
    %2 = pdl_interp.get_operands of %arg0 : !pdl.range<value>
    %3 = pdl_interp.get_results 1 of %arg0 : !pdl.range<value>
    %4 = pdl_interp.extract 0 of %2 : !pdl.value
    %5 = pdl_interp.get_attribute "a" of %arg0
    %6 = pdl_interp.get_attribute_type of %5
    %7 = pdl_interp.get_value_type of %2 : !pdl.range<type>
    %8 = pdl_interp.get_defining_op of %0 : !pdl.value
    %9 = pdl_interp.get_users of %0 : !pdl.value
    pdl_interp.foreach %arg1 : !pdl.operation in %9 {
      pdl_interp.continue
    } -> ^bb1
  ^bb1:  // pred: ^bb0
    pdl_interp.are_equal %0, %1 : !pdl.value -> ^bb2, ^bb18
  ^bb2:  // pred: ^bb1
    pdl_interp.is_not_null %8 : !pdl.operation -> ^bb3, ^bb18
  ^bb3:  // pred: ^bb2
    pdl_interp.check_attribute %5 is 1 : i32 -> ^bb4, ^bb18
  ^bb4:  // pred: ^bb3
    pdl_interp.check_operand_count of %arg0 is at_least 1 -> ^bb5, ^bb18
  ^bb5:  // pred: ^bb4
    pdl_interp.check_result_count of %arg0 is 1 -> ^bb6, ^bb18
  ^bb6:  // pred: ^bb5
    pdl_interp.check_operation_name of %arg0 is "a.b" -> ^bb7, ^bb18
  ^bb7:  // pred: ^bb6
    pdl_interp.check_type %6 is i32 -> ^bb8, ^bb18
  ^bb8:  // pred: ^bb7
    pdl_interp.check_types %7 are [i32] -> ^bb9, ^bb18
  ^bb9:  // pred: ^bb8
    pdl_interp.switch_attribute %5 to [1, 2](^bb10, ^bb18) -> ^bb18
  ^bb10:  // pred: ^bb9
    pdl_interp.switch_type %6 to [i32](^bb11) -> ^bb18
  ^bb11:  // pred: ^bb10
    pdl_interp.switch_types %7 to [[i32]](^bb12) -> ^bb18
  ^bb12:  // pred: ^bb11
    pdl_interp.switch_operand_count of %arg0 to dense<1> : vector<1xi32>(^bb13) -> ^bb18
  ^bb13:  // pred: ^bb12
    pdl_interp.switch_result_count of %arg0 to dense<1> : vector<1xi32>(^bb14) -> ^bb18
  ^bb14:  // pred: ^bb13
    pdl_interp.switch_operation_name of %arg0 to ["a.b"](^bb15) -> ^bb18
  ^bb15:  // pred: ^bb14
    pdl_interp.apply_constraint "c"(%0 : !pdl.value) {isNegated = true} -> ^bb16, ^bb18
  ^bb16:  // pred: ^bb15
    pdl_interp.record_match @rewrite(%arg0 : !pdl.operation) : benefit(1), generatedOps(["c.d"]), loc([%arg0]), root("a.b") -> ^bb17
  ^bb17:  // pred: ^bb16
    pdl_interp.branch ^bb18
  ^bb18:  // 17 preds: ^bb1, ^bb2, ^bb3, ^bb4, ^bb5, ^bb6, ^bb7, ^bb8, ^bb9, ^bb9, ^bb10, ^bb11, ^bb12, ^bb13, ^bb14, ^bb15, ^bb17
    pdl_interp.finalize
  }
  pdl_interp.func @rewrite(%arg0: !pdl.operation, %arg1: !pdl.value) {
    %0 = pdl_interp.create_attribute 1 : i32
    %1 = pdl_interp.create_type i32
    %2 = pdl_interp.create_types [i32]
    %3 = pdl_interp.create_range %arg1 : !pdl.value 
    %4 = pdl_interp.create_operation "c.d"(%arg1 : !pdl.value) {"a" = %0}  -> (%1 : !pdl.type)
    %5 = pdl_interp.create_operation "arith.addi"  -> <inferred>
    %6 = pdl_interp.apply_rewrite "r"(%4 : !pdl.operation) : !pdl.value
    pdl_interp.replace %arg0 with (%6 : !pdl.value)
    pdl_interp.erase %5
    pdl_interp.finalize
  }
  func.func @sum(%arg0: i32) {
    %0 = arith.addi %arg0, %arg0 : i32
    return
  }
}
