// Only the matches whose outermost op is in a target count, and handles follow new ops.
// CHECK-LABEL: func.func @chosen
// CHECK: arith.shli
// CHECK-LABEL: func.func @other
// CHECK: arith.muli
func.func @chosen(%x: i32) -> i32 attributes {chosen} {
  %two = arith.constant 2 : i32
  // expected-remark @below {{doubles}}
  %0 = arith.muli %x, %two : i32
  return %0 : i32
}

func.func @other(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %0 = arith.muli %x, %two : i32
  return %0 : i32
}

func.func @last(%x: i32) -> i32 attributes {chosen} {
  %two = arith.constant 2 : i32
  // expected-remark @below {{doubles}}
  %0 = arith.muli %two, %x : i32
  return %0 : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %functions = transform.structured.match attributes {chosen} in %root
    %doubles = transform.pattern.match "arith.muli(_, $n)" in %functions {where = "ir_constant($n) = 2"}
    transform.pattern.rewrite "arith.muli($x, 2) -> arith.shli($x, 1)" in %functions
    transform.debug.emit_remark_at %doubles, "doubles"
    transform.yield
  }
}
