module {
  pdl.pattern @p : benefit(1) {
    %0 = type : i32
    %1 = types : [i32]
    %2 = attribute = 1 : i32 attributes {a}
    %3 = operation "a.b"  {"x" = %2} -> (%0 : !pdl.type)
    %4 = results of %3 
    %5 = results 0 of %3  -> !pdl.value
    rewrite %3 {
      %6 = range : !pdl.range<type>
      %7 = range %0 : !pdl.type 
      %8 = apply_native_rewrite "a"(%6, %7 : !pdl.range<type>, !pdl.range<type>) : !pdl.value
      %9 = operation "c.d"(%4 : !pdl.range<value>)  -> (%1 : !pdl.range<type>)
      replace %3 with %9
      replace %3 with(%5 : !pdl.value)
      apply_native_rewrite "note"(%9 : !pdl.operation)
      erase %3
    }
  }
  pdl.pattern : benefit(2) attributes {a} {
    %0 = type
    %1 = types
    %2 = attribute : %0
    %3 = operand : %0
    %4 = operand
    %5 = operands : %1
    %6 = operation(%3, %4, %5 : !pdl.value, !pdl.value, !pdl.range<value>)  {"a" = %2, "b" = %2}
    %7 = result 0 of %6
    %8 = operation(%7 : !pdl.value) 
    apply_native_constraint "small"(%3 : !pdl.value) {isNegated = true}
    %9 = apply_native_constraint "kind"(%6 : !pdl.operation) : !pdl.attribute
    rewrite %8 with "fuse"(%9 : !pdl.attribute)
  }
}
