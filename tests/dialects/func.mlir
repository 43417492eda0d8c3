module @outer attributes {note.a = 1 : i64} {
  module @inner attributes {sym_visibility = "private"} {
  }
  module {
  }
  func.func private @declared(i32 {note.a}, f32) -> (i1 {note.b = 2 : i64}) attributes {no_inline, note.c}
  func.func nested @"with space"() -> ((i32) -> i32)
  func.func public @defined(%arg0: i32 {note.a}, %arg1: f32) -> (i1, i1) {
    %0 = call @declared(%arg0, %arg1) {no_inline} : (i32, f32) -> i1
    %f = constant @declared : (i32, f32) -> i1
    %1 = call_indirect %f(%arg0, %arg1) : (i32, f32) -> i1
    %2:2 = builtin.unrealized_conversion_cast %arg0, %arg1 : i32, f32 to i8, i8
    %3 = builtin.unrealized_conversion_cast to i8 {note}
    return {note} %0, %1 : i1, i1
  }
}

