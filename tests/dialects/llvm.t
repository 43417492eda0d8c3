# The views know llvm's functions, calls and allocations.
$ rows() { irdb sql k.db --format csv "$1" | tail -n +2 | tr -d '\r'; }
$ cat > program.mlir <<'END'
> llvm.func @personality(...) -> i32
> llvm.func @called() attributes {sym_visibility = "private"}
> llvm.func @invoked() attributes {sym_visibility = "private"}
> llvm.func @taken() attributes {sym_visibility = "private"}
> llvm.func @in_table() attributes {sym_visibility = "private"}
> llvm.func @unused() attributes {sym_visibility = "private"}
> llvm.mlir.global @table() : !llvm.ptr {
>   %0 = llvm.mlir.addressof @in_table : !llvm.ptr
>   llvm.return %0 : !llvm.ptr
> }
> llvm.func @main(%n: i32) attributes {personality = @personality} {
>   %slot = llvm.alloca %n x i64 : (i32) -> !llvm.ptr
>   %f = llvm.mlir.addressof @taken : !llvm.ptr
>   llvm.call %f() : !llvm.ptr, () -> ()
>   llvm.call @called() : () -> ()
>   llvm.invoke @invoked() to ^done unwind ^pad : () -> ()
> ^pad:
>   %e = llvm.landingpad cleanup : i32
>   llvm.resume %e : i32
> ^done:
>   llvm.return
> }
> END
$ irdb import k.db program.mlir
$ rows 'SELECT o.name, f.name FROM calls AS c JOIN ops AS o ON o.id = c.op JOIN functions AS f ON f.op = c.callee ORDER BY o.pre'
llvm.call,called
llvm.invoke,invoked
$ irdb query k.db allocations --format csv | grep -c llvm.alloca
1
$ irdb query k.db dead-functions --format csv | tail -n +2 | cut -d, -f2
unused

# A plain load may be merged or dropped. One that is volatile or atomic may not.
$ cat > loads.mlir <<'END'
> llvm.func @f(%p: !llvm.ptr) -> i32 {
>   %0 = llvm.load %p : !llvm.ptr -> i32
>   %1 = llvm.load %p : !llvm.ptr -> i32
>   %2 = llvm.load %p : !llvm.ptr -> i8
>   %3 = llvm.load volatile %p : !llvm.ptr -> i16
>   %4 = llvm.load %p atomic acquire {alignment = 8 : i64} : !llvm.ptr -> i64
>   %5 = llvm.load %p : !llvm.ptr -> i32
>   %6 = llvm.intr.fshl(%0, %1, %5) : (i32, i32, i32) -> i32
>   llvm.return %6 : i32
> }
> END
$ irdb import loads.db loads.mlir
$ irdb query loads.db dead-ops --format csv | grep -c llvm.load
1
$ irdb apply loads.db -e 'apply_cse to %root' > /dev/null
$ irdb export loads.db | grep 'llvm.load\|fshl'
    %0 = llvm.load %arg0 : !llvm.ptr -> i32
    %1 = llvm.load volatile %arg0 : !llvm.ptr -> i16
    %2 = llvm.load %arg0 atomic acquire {alignment = 8 : i64} : !llvm.ptr -> i64
    %3 = llvm.load %arg0 : !llvm.ptr -> i32
    %4 = llvm.intr.fshl(%0, %0, %3) : (i32, i32, i32) -> i32

# What MLIR 19 printed is valid, in either form.
$ cat > earlier.mlir <<'END'
> llvm.func @f(%p: !llvm.ptr, %i: i32) {
>   llvm.intr.lifetime.start 4, %p : !llvm.ptr
>   %0 = "llvm.add"(%i, %i) <{overflowFlags = #llvm.overflow<nsw>}> : (i32, i32) -> i32
>   "llvm.call"(%p, %i) <{callee = @f}> : (!llvm.ptr, i32) -> ()
>   llvm.return
> }
> llvm.mlir.global_ctors {ctors = [@f], priorities = [0 : i32]}
> END
$ irdb opt earlier.mlir | grep 'lifetime\|add\|ctors'
    llvm.intr.lifetime.start 4, %arg0 : !llvm.ptr
    %0 = "llvm.add"(%arg1, %arg1) <{overflowFlags = #llvm.overflow<nsw>}> : (i32, i32) -> i32
  "llvm.mlir.global_ctors"() <{ctors = [@f], priorities = [0 : i32]}> : () -> ()

# Its vectors of pointers are held as written where they would give a type.
$ cat > vec.mlir <<'END'
> llvm.func @f(%v: !llvm.vec<2 x ptr>) -> vector<2xi1> {
>   %0 = llvm.icmp "eq" %v, %v : !llvm.vec<2 x ptr>
>   llvm.return %0 : vector<2xi1>
> }
> END
$ irdb import vec.db vec.mlir 2> /dev/null && irdb check vec.db && irdb export vec.db | grep icmp
ok
    %0 = llvm.icmp "eq" %arg0, %arg0 : !llvm.vec<2 x ptr>

# The checks.
$ why() { rm -f bad.db; printf 'llvm.func @g(i32, ...) -> i32\nllvm.func @f(%%p: !llvm.ptr, %%i: i32, %%s: !llvm.struct<(i32)>) {\n%s\nllvm.return\n}' "$1" | irdb import bad.db - --strict 2>&1 | sed -n 's/.*error: //; s/ \[rule.*//; 1p'; }
$ why '%0 = llvm.call @g(%p) vararg(!llvm.func<i32 (i32, ...)>) : (!llvm.ptr) -> i32'
'llvm.call' op needs the operands that its callee takes: 'callee' is @g, 'callee_operands' is [!llvm.ptr], 'var_callee_type' is !llvm.func<i32 (i32, ...)>
$ why 'llvm.call @f(%p) : (!llvm.ptr) -> ()'
'llvm.call' op needs the operands that its callee takes: 'callee' is @f, 'callee_operands' is [!llvm.ptr], 'var_callee_type' is ?
$ why '%0 = llvm.call @g(%i) vararg(!llvm.func<i32 (i32, ...)>) : (i32) -> i64'
'llvm.call' op needs the result that its callee gives: 'callee' is @g
$ why '%0 = llvm.mlir.addressof @nothing : !llvm.ptr'
'llvm.mlir.addressof' op attribute 'global_name' names @nothing, which does not exist
$ why '%0 = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32)>'
'llvm.getelementptr' op has an index, number 1, that names no member of '!llvm.struct<(i32)>'
$ why '%0 = llvm.extractvalue %s[1] : !llvm.struct<(i32)>'
custom op 'llvm.extractvalue' can't have the type of 'res' from '!llvm.struct<(i32)>'
$ why '%0 = "llvm.extractvalue"(%s) <{position = array<i64: 0>}> : (!llvm.struct<(i32)>) -> i8'
'llvm.extractvalue' op needs 'res' to be of type 'i32'
$ why '%0 = llvm.load %p atomic acquire : !llvm.ptr -> i32'
'llvm.load' op needs an alignment, as it is atomic: 'alignment' is ?, 'ordering' is acquire
$ why 'llvm.return %i : i32 ^next:'
'llvm.func' op has an llvm.return that doesn't give the result of '!llvm.func<void (ptr, i32, struct<(i32)>)>'
$ why 'llvm.switch %i : i32, ^a [1: ^a(%i : i32)] ^a:'
'llvm.switch' op must pass each case what its block takes: 'caseOperands' is [i32], 'case_operand_segments' is [1], 'cases' is [[]]
