# What tests/dialects/foreign/ can't show: other releases, checks, roles and rewrites.

$ body() { printf 'tt.func @f(%s) {\n' "$1"; cat; printf 'tt.return\n}\n'; }
$ ops() { body "$@" | irdb opt 2>/dev/null | sed '1,/tt.func/d; /^    tt.return/,$d; s/^    //'; }
$ fault() { echo "$2" | body "$1" | irdb opt 2>&1 | sed -n 's/.*error: //p'; }

# Other releases have other spellings. What fits is read, and the rest is kept.
$ ops '%p: !tt.ptr<f32, 1>, %d: !tt.tensordesc<8x32xf32>, %i: i32, %c: i1' <<'END'
> %0 = tt.load %p evictionPolicy = evict_last cacheModifier = none : !tt.ptr<f32>
> %1 = tt.descriptor_load %d[%i, %i] : !tt.tensordesc<8x32xf32> -> tensor<8x32xf32>
> tt.print "p" : %i : i32
> tt.assert %c, "message", "file", "function", 3 : i1
> %2 = ttg.warp_id
> END
%0 = tt.load %arg0 evictionPolicy = evict_last : !tt.ptr<f32>
%1 = tt.descriptor_load %arg1[%arg2, %arg2] : !tt.tensordesc<8x32xf32> -> tensor<8x32xf32>
tt.print "p" : %arg2 : i32
tt.assert %arg3, "message", "file", "function", 3 : i1
%2 = ttg.warp_id

# With no mask, `other` would be read back as one. The base of a block has only one possible type.
$ ops '%p: !tt.ptr<i1>, %c: i1' <<'END'
> %0 = "tt.load"(%p, %c) <{operandSegmentSizes = array<i32: 1, 0, 1>}> : (!tt.ptr<i1>, i1) -> i1
> %1 = "tt.make_tensor_ptr"(%p) <{order = array<i32>}> : (!tt.ptr<i1>) -> !tt.ptr<tensor<f32>>
> END
%0 = "tt.load"(%arg0, %arg1) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32, isVolatile = false, operandSegmentSizes = array<i32: 1, 0, 1>}> : (!tt.ptr<i1>, i1) -> i1
%1 = "tt.make_tensor_ptr"(%arg0) <{order = array<i32>}> : (!tt.ptr<i1>) -> !tt.ptr<tensor<f32>>

$ fault '%p: !tt.ptr<f32>, %i: i32' '"tt.store"(%p, %i) : (!tt.ptr<f32>, i32) -> ()'
'tt.store' op operand 'value' must be 'f32' to go with 'ptr', not 'i32' [rule op_fields, op 3]
$ fault '' '%0 = tt.make_range {start = 0 : i32, end = 8 : i32} : tensor<4xi32>'
'tt.make_range' op must give 8 elements, not 4 [rule op_fields, op 3]
$ fault '%x: tensor<2x4xf32>' '%0 = tt.broadcast %x : tensor<2x4xf32> -> tensor<4x4xf32>'
'tt.broadcast' op may change only sizes of 1: 'src' is tensor<2x4xf32>, 'result' is tensor<4x4xf32> [rule op_fields, op 3]
$ fault '%x: tensor<2x4xf32>' '%0 = tt.expand_dims %x {axis = 0 : i32} : tensor<2x4xf32> -> tensor<2x1x4xf32>'
'tt.expand_dims' op must add a size of 1 at its axis: 'src' is tensor<2x4xf32>, 'axis' is 0, 'result' is tensor<2x1x4xf32> [rule op_fields, op 3]
$ fault '%x: tensor<2x4xf32>' '%0 = tt.dot %x, %x, %x : tensor<2x4xf32> * tensor<2x4xf32> -> tensor<2x4xf32>'
'tt.dot' op needs as many columns in a as there are rows in b: 'a' is tensor<2x4xf32>, 'b' is tensor<2x4xf32> [rule op_fields, op 3]
$ fault '%x: tensor<4xf32, "a">' '%0 = tt.bitcast %x : tensor<4xf32, "a"> -> tensor<4xi32, "b">'
'tt.bitcast' op must keep the layout: 'src' is tensor<4xf32, "a">, 'result' is tensor<4xi32, "b"> [rule op_fields, op 3]
$ fault '%x: tensor<4xf32>' '%0 = "tt.reduce"(%x) <{axis = 0 : i32}> ({ ^bb0(%a: f32): tt.reduce.return %a : f32 }) : (tensor<4xf32>) -> f32'
'tt.reduce' op needs a region that takes an element of each operand, and then another: 'srcs' is [tensor<4xf32>] [rule op_fields, op 3]
$ fault '%x: tensor<4xf32>' '%0 = ttg.local_alloc %x : (tensor<4xf32>) -> !ttg.memdesc<8xf32, "a", #ttg.shared_memory>'
'ttg.local_alloc' op needs a buffer with the shape and the elements of 'tensor<4xf32>' [rule op_fields, op 3]
$ fault '' 'tt.call @g() : () -> ()'
'tt.call' op 'g' does not reference a valid function [rule call_type, op 3]

# A volatile load and impure assembly stay. The first also parts the loads around it.
$ cat > kernel.mlir <<'END'
> tt.func private @"g[4] (0, 1)"(%x: f32) {
>   tt.return
> }
> tt.func public @f(%p: !tt.ptr<f32>, %n: i32) -> (f32, f32, f32) {
>   %a = tt.load %p : !tt.ptr<f32>
>   %b = tt.load %p : !tt.ptr<f32>
>   %unused = tt.load %p cacheModifier = cg : !tt.ptr<f32>
>   %c = tt.load %p {isVolatile = true} : !tt.ptr<f32>
>   %d = tt.load %p {isVolatile = true} : !tt.ptr<f32>
>   %e = tt.load %p : !tt.ptr<f32>
>   %buffer = ttg.local_alloc : () -> !ttg.memdesc<2x8xf16, "a", #ttg.shared_memory, mutable>
>   scf.for %i = %n to %n step %n : i32 {
>     %0 = tt.elementwise_inline_asm "a" {constraints = "", packed_element = 1 : i32, pure = true} -> f32
>     %1 = tt.elementwise_inline_asm "a" {constraints = "", packed_element = 1 : i32, pure = true} -> f32
>     %2 = tt.elementwise_inline_asm "b" {constraints = "", packed_element = 1 : i32, pure = false} -> f32
>     tt.call @"g[4] (0, 1)"(%0) : (f32) -> ()
>     tt.store %p, %1 : !tt.ptr<f32>
>   }
>   tt.return %a, %b, %e : f32, f32, f32
> }
> END
$ irdb import kernel.db kernel.mlir
$ irdb sql kernel.db --format csv 'SELECT caller.name AS caller, callee.name AS callee
> FROM calls
> JOIN functions AS caller ON caller.op = calls.caller
> JOIN functions AS callee ON callee.op = calls.callee'
caller,callee
f,"g[4] (0, 1)"
$ irdb query kernel.db allocations --format csv
op,name,type,bytes,function,location
11,ttg.local_alloc,"!ttg.memdesc<2x8xf16, ""a"", #ttg.shared_memory, mutable>",,f,kernel.mlir:11:13
$ irdb apply kernel.db -e 'apply_cse to %root
>   apply_dce to %root
>   %loops = structured.match ops{["scf.for"]} in %root
>   apply_licm to %loops'
...
$ irdb export kernel.db --op @f
tt.func public @f(%arg0: !tt.ptr<f32>, %arg1: i32) -> (f32, f32, f32) {
  %0 = tt.load %arg0 : !tt.ptr<f32>
  %1 = tt.load %arg0 {isVolatile = true} : !tt.ptr<f32>
  %2 = tt.load %arg0 {isVolatile = true} : !tt.ptr<f32>
  %3 = tt.load %arg0 : !tt.ptr<f32>
  %4 = tt.elementwise_inline_asm "a" {constraints = "", packed_element = 1 : i32, pure = true} -> f32
  scf.for %arg2 = %arg1 to %arg1 step %arg1  : i32 {
    %5 = tt.elementwise_inline_asm "b" {constraints = "", packed_element = 1 : i32, pure = false} -> f32
    tt.call @"g[4] (0, 1)"(%4) : (f32) -> ()
    tt.store %arg0, %4 : !tt.ptr<f32>
  }
  tt.return %0, %0, %3 : f32, f32, f32
}
