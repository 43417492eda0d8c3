$ cat > in.mlir <<'END'
> !used = !acme.box<1>
> !unused = !acme.box<2>
> module attributes {acme.target = "x"} {
>   memref.global "private" constant @w : memref<1xi32> = dense_resource<wanted>
>   memref.global "private" constant @other : memref<1xi32> = dense_resource<unwanted>
>   module @library {
>     llvm.func internal @g() { llvm.return }
>     llvm.func @h() { llvm.return }
>   }
>   func.func @twice(%x: i32) -> i32 {
>     %y = arith.addi %x, %x : i32
>     return %y : i32
>   }
>   func.func @f(%i: index) -> i32 attributes {acme.hook = #acme.hook<@library::@g>} {
>     %m = memref.get_global @w : memref<1xi32>
>     %v = memref.load %m[%i] : memref<1xi32>
>     %two = arith.constant 2 : i32
>     %p = arith.muli %v, %two : i32
>     %r = call @twice(%p) : (i32) -> i32
>     return %r : i32
>   }
>   func.func @held(%n: i32, %u: !unused) {
>     %a = acme.make %n : !used
>     %b = acme.use %a : !used
>     acme.each %i = %n {
>       acme.see %i
>     }
>     return
>   }
> }
> {-# dialect_resources: {builtin: {wanted: "0x0400000001000000", unwanted: "0x0400000002000000"}} #-}
> END
$ irdb import k.db in.mlir 2> /dev/null

# A function comes with what it needs, also from inside an unknown attribute, and nothing else.
$ irdb extract k.db --op @f --declare
module attributes {acme.target = "x"} {
  memref.global "private" constant @w : memref<1xi32> = dense_resource<wanted>
  module @library {
    llvm.func @g()
  }
  func.func private @twice(i32) -> i32
  func.func @f(%arg0: index) -> i32 attributes {acme.hook = #acme.hook<@library::@g>} {
    %0 = memref.get_global @w : memref<1xi32>
    %1 = memref.load %0[%arg0] : memref<1xi32>
    %c2_i32 = arith.constant 2 : i32
    %2 = arith.muli %1, %c2_i32 : i32
    %3 = call @twice(%2) : (i32) -> i32
    return %3 : i32
  }
}

{-#
  dialect_resources: {
    builtin: {
      wanted: "0x0400000001000000"
    }
  }
#-}
$ irdb extract k.db --op @library::@h
module attributes {acme.target = "x"} {
  module @library {
    llvm.func @h() {
      llvm.return
    }
  }
}

# The root is the whole unit.
$ irdb extract k.db --op 1 | grep -c "func.func\|llvm.func"
5

# Other ops get a function.
$ irdb extract k.db --op in.mlir:18
module attributes {acme.target = "x"} {
  func.func @extracted(%arg0: i32) -> i32 {
    %c2_i32 = arith.constant 2 : i32
    %0 = arith.muli %arg0, %c2_i32 : i32
    return %0 : i32
  }
}
$ irdb apply k.db -e '%ops = structured.match ops{["arith.muli", "func.call"]} in %root' > /dev/null
$ irdb extract k.db --op %ops
module attributes {acme.target = "x"} {
  func.func @twice(%arg0: i32) -> i32 {
    %0 = arith.addi %arg0, %arg0 : i32
    return %0 : i32
  }
  func.func @extracted(%arg0: i32) -> (i32, i32) {
    %c2_i32 = arith.constant 2 : i32
    %0 = arith.muli %arg0, %c2_i32 : i32
    %1 = call @twice(%0) : (i32) -> i32
    return %0, %1 : i32, i32
  }
}
$ irdb extract k.db --op in.mlir:12
in.mlir:12:5: warning: 'func.return' cannot stand alone, so the 'func.func' around it is extracted
module attributes {acme.target = "x"} {
  func.func @twice(%arg0: i32) -> i32 {
    %0 = arith.addi %arg0, %arg0 : i32
    return %0 : i32
  }
}

# No type is made up for an op that is held as written.
$ irdb extract k.db --op in.mlir:24
in.mlir:24:10: warning: result #0 of 'acme.use' is not returned: the op is held as written, and that type is not known
!used = !acme.box<1>
module attributes {acme.target = "x"} {
  func.func @extracted(%arg0: i32) {
    %a = acme.make %arg0 : !used
    %b = acme.use %a : !used
    return
  }
}
$ irdb extract k.db --op in.mlir:26
in.mlir:26:7: error: cannot extract 'acme.see': it uses an argument of 'acme.each', which is held as written, so the type of that value is not known; extract op 22, which is that one, or import the IR with an opt tool that knows it
[1]

# Mistakes.
$ irdb extract k.db --op in.mlir:99
irdb: error: no op has its location at in.mlir:99
[1]
$ irdb extract k.db --op %none
irdb: error: there is no handle %none
[1]
$ irdb extract k.db --op f
irdb: error: expected an op id, a @symbol, FILE:LINE or a %handle, saw 'f'
[2]
$ irdb extract k.db --op @f --reproducer
irdb: error: no pass ran after step 2; give --at the step before the pass, as in --at 'cse^'
[1]
$ irdb extract k.db --op @f --reproducer --at 1
irdb: error: a reproducer needs a pass, but step 1 is followed by step 2 (transform.structured.match), which is not one
[1]

# A reproducer nests a log's pass as the tool wants it.
$ printf 'func.func @f() {\n  affine.for %%i = 0 to 2 {\n    "a.b"() : () -> ()\n  }\n  return\n}\n' > loop.mlir
$ $OPT --allow-unregistered-dialect loop.mlir --pass-pipeline='builtin.module(func.func(affine-loop-unroll,affine-simplify-structures))' --mlir-print-ir-after-all -o /dev/null 2> log
$ irdb import log.db loop.mlir --pass-log log
$ irdb extract log.db --op @f --at 2 --reproducer --opt $OPT -o r.mlir && grep pipeline r.mlir
      pipeline: "builtin.module(func.func(affine-simplify-structures))"
$ irdb extract log.db --op @f --at 1 --reproducer --opt $OPT | $OPT --allow-unregistered-dialect --run-reproducer | grep -c func.func
1
$ irdb pass log.db 'func.func(lower-affine)' --opt $OPT > /dev/null
$ irdb extract log.db --op @f --at lower-affine^ --reproducer | $OPT --allow-unregistered-dialect --run-reproducer | grep -c scf.for
1

# What is inside a terminator brings that along.
$ cat > forall.mlir <<'END'
> func.func @f(%t: tensor<4xf32>, %s: tensor<1xf32>) {
>   %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> {
>     scf.forall.in_parallel {
>       tensor.parallel_insert_slice %s into %o[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
>     }
>   }
>   return
> }
> END
$ irdb import forall.db forall.mlir && irdb extract forall.db --op forall.mlir:4 | $OPT > /dev/null
forall.mlir:4:7: warning: 'tensor.parallel_insert_slice' cannot stand alone, so the 'scf.forall' around it is extracted

# So does an op that uses its own result, and a function in an op that is no symbol table.
$ cat > odd.mlir <<'END'
> "a.scope"() ({
> ^entry(%n: i32):
>   %0 = "a.cycle"(%0) : (i32) -> i32
>   func.func private @f()
> }) : () -> ()
> END
$ irdb import odd.db odd.mlir && for op in odd.mlir:3 odd.mlir:4; do irdb extract odd.db --op $op > /dev/null; done
odd.mlir:3:8: warning: 'a.cycle' cannot stand alone, so the 'a.scope' around it is extracted
odd.mlir:4:3: warning: 'func.func' cannot stand alone, so the 'a.scope' around it is extracted
