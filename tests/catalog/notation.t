# Each element of the notation of formats, on a dialect that is added. `try` takes the entries, a
# line of %%, and ops. It prints them in custom and in generic form, and checks that each reads back.
$ export IRDB_DIALECTS=.
$ body() { sed '1,/\^bb0/d; s/^  *//' | head -n -3; }
$ try() {
>   cat > both; { echo dialect toy; sed '/^%%/,$d' both; } > toy.dialect
>   { echo '"a.b"() ({ ^bb0(%a: i32, %b: i32, %p: !toy.ptr<f32>):'; sed '1,/^%%/d' both; echo '}) : () -> ()'; } > in.mlir
>   rm -f a.db b.db c.db
>   irdb import a.db in.mlir --strict > /dev/null && irdb export a.db > custom.mlir && irdb export a.db --generic > generic.mlir || return
>   body < custom.mlir; body < generic.mlir
>   irdb import b.db custom.mlir --strict > /dev/null && irdb export b.db --generic | cmp - generic.mlir
>   irdb import c.db generic.mlir --strict > /dev/null && irdb export c.db | cmp - custom.mlir
> }

# A group with a second branch, with the anchor in either.
$ try <<'EOF'
> op wait
>   fields %on?:i32 quick:unit
>   format (`on` $on^):(`forever`)? (`slow`):(`quick` $quick^)? attr-dict
> %%
> toy.wait on %a slow
> toy.wait forever quick
> EOF
toy.wait on %arg0 slow
toy.wait forever quick
"toy.wait"(%arg0) : (i32) -> ()
"toy.wait"() <{quick}> : () -> ()

# Clauses are read in any order, and printed in one.
$ try <<'EOF'
> op run
>   fields %when?:i32 %with*:i32 nowait:unit
>   format oilist(`when` `(` $when `)` | `with` `(` $with `)` | `nowait` $nowait) attr-dict
> %%
> toy.run nowait with(%a, %b) when(%b)
> toy.run
> EOF
toy.run when(%arg1) with(%arg0, %arg1) nowait
toy.run
"toy.run"(%arg1, %arg0, %arg1) <{nowait, operandSegmentSizes = array<i32: 1, 2>}> : (i32, i32, i32) -> ()
"toy.run"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
$ try <<'EOF' 2>&1 | grep -c '^in.mlir:2:18: error'
> op run
>   fields %when?:i32
>   format oilist(`when` `(` $when `)`) attr-dict
> %%
> toy.run when(%a) when(%b)
> EOF
1

# All the operands, results and regions at once.
$ try <<'EOF'
> op pack
>   fields %first %rest* {one} {more}* -> %results*
>   format operands attr-dict `:` functional-type(operands, results) regions
>   traits no_terminator
> %%
> %0:2 = toy.pack %a, %b, %a : (i32, i32, i32) -> (f32, i1) {}, {}, {}
> EOF
%0:2 = toy.pack %arg0, %arg1, %arg0 : (i32, i32, i32) -> (f32, i1) {
}, {
}, {
}
%0:2 = "toy.pack"(%arg0, %arg1, %arg0) ({
}, {
}, {
}) : (i32, i32, i32) -> (f32, i1)

# All the successors.
$ try <<'EOF'
> op fork
>   fields ^first ^others*
>   format successors attr-dict
>   traits terminator
> %%
> toy.fork ^x, ^y
> ^x: toy.fork ^y
> ^y: "a.end"() : () -> ()
> EOF
toy.fork ^bb1, ^bb2
^bb1:  // pred: ^bb0
toy.fork ^bb2
^bb2:  // 2 preds: ^bb0, ^bb1
"a.end"() : () -> ()
"toy.fork"()[^bb1, ^bb2] : () -> ()
^bb1:  // pred: ^bb0
"toy.fork"()[^bb2] : () -> ()
^bb2:  // 2 preds: ^bb0, ^bb1
"a.end"() : () -> ()

# Properties apart from other attributes.
$ try <<'EOF'
> op tag
>   fields level:i32 note:string?
>   format prop-dict attr-dict-with-keyword
> %%
> toy.tag <{note = "n", level = 3 : i32}> attributes {other}
> EOF
toy.tag <{level = 3 : i32, note = "n"}> attributes {other}
"toy.tag"() <{level = 3 : i32, note = "n"}> {other} : () -> ()

# Types and attributes are stripped, unless they are qualified.
$ try <<'EOF'
> type ptr
>   parameters pointee:type
>   format `<` $pointee `>`
> attribute span
>   parameters low:i32 high:i32=9
>   format `<` struct(params) `>`
> op load
>   fields %from:!toy.ptr<...> within:#span -> %result:pointee($from)
>   format $from $within attr-dict `in` type($from)
> op peek
>   fields %from:!toy.ptr<...> within:#span -> %result:pointee($from)
>   format $from qualified($within) attr-dict `in` qualified(type($from))
> %%
> %0 = toy.load %p #toy.span<high = 9, low = 1> in !toy.ptr< f32 >
> %1 = toy.load %p <low = 1, high = 2> in <f32>
> %2 = toy.peek %p #toy.span<low = 1> in !toy.ptr<f32>
> EOF
%0 = toy.load %arg2 <low = 1> in <f32>
%1 = toy.load %arg2 <low = 1, high = 2> in <f32>
%2 = toy.peek %arg2 #toy.span<low = 1> in !toy.ptr<f32>
%0 = "toy.load"(%arg2) <{within = #toy.span<low = 1>}> : (!toy.ptr<f32>) -> f32
%1 = "toy.load"(%arg2) <{within = #toy.span<low = 1, high = 2>}> : (!toy.ptr<f32>) -> f32
%2 = "toy.peek"(%arg2) <{within = #toy.span<low = 1>}> : (!toy.ptr<f32>) -> f32

# Lists of results with sizes of their own, and of one length.
$ try <<'EOF'
> op split
>   fields -> %left* %right*
>   format attr-dict `:` `(` type($left) `)` `(` type($right) `)`
>   traits result_segments
> op halve
>   fields %x*:i32 %y*:i32
>   format `(` $x `)` `(` $y `)` attr-dict
>   traits equal_lists
> %%
> %0:3 = toy.split : (i1) (i8, i16)
> toy.halve (%a) (%b)
> EOF
%0:3 = toy.split : (i1) (i8, i16)
toy.halve(%arg0) (%arg1)
%0:3 = "toy.split"() <{resultSegmentSizes = array<i32: 1, 2>}> : () -> (i1, i8, i16)
"toy.halve"(%arg0, %arg1) : (i32, i32) -> ()

# Enumerations, defaults and a terminator that is left out.
$ try <<'EOF'
> enum mode
>   cases fast slow=4
>   integer i32
> enum hints
>   flags none hot cold
>   attribute #toy.hints<...>
> op end
>   fields
>   format attr-dict
>   traits terminator
> op scope
>   fields mode:mode hints:hints=none {body:toy.end}
>   format $mode (`hints` `` $hints^)? $body attr-dict
> %%
> toy.scope slow hints<cold,hot> {}
> toy.scope fast hints<none> { toy.end }
> EOF
toy.scope slow hints<hot, cold> {
}
toy.scope fast {
}
"toy.scope"() <{hints = #toy.hints<hot, cold>, mode = 4 : i32}> ({
"toy.end"() : () -> ()
}) : () -> ()
"toy.scope"() <{hints = #toy.hints<none>, mode = 0 : i32}> ({
"toy.end"() : () -> ()
}) : () -> ()
