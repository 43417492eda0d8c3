module {
  llvm.func @memory(%arg0: !llvm.ptr, %arg1: i32, %arg2: f32, %arg3: vector<4xf32>, %arg4: !llvm.struct<"pair", (i32, array<2 x ptr>)>, %arg5: vector<2x!llvm.ptr>) {
    %0 = llvm.alloca %arg1 x f32 : (i32) -> !llvm.ptr
    %1 = llvm.alloca inalloca %arg1 x !llvm.array<2 x i8> {alignment = 8 : i64} : (i32) -> !llvm.ptr<5>
    %2 = llvm.getelementptr %arg0[%arg1, 1, %arg1] : (!llvm.ptr, i32, i32) -> !llvm.ptr, !llvm.struct<packed (i8, array<2 x i8>)>
    %3 = llvm.getelementptr inbounds %arg5[1] : (vector<2x!llvm.ptr>) -> vector<2x!llvm.ptr>, i8
    %4 = llvm.load %arg0 : !llvm.ptr -> i32
    %5 = llvm.load %arg0 atomic monotonic {alignment = 4 : i64, nontemporal} : !llvm.ptr -> i32
    llvm.store %arg1, %arg0 : i32, !llvm.ptr
    llvm.store volatile %arg1, %arg0 atomic syncscope("agent") release invariant_group {alignment = 4 : i64} : i32, !llvm.ptr
    %6 = llvm.atomicrmw _xor %arg0, %arg1 acq_rel : !llvm.ptr, i32
    %7 = llvm.atomicrmw volatile fadd %arg0, %arg2 syncscope("agent") seq_cst {alignment = 4 : i64} : !llvm.ptr, f32
    %8 = llvm.cmpxchg %arg0, %arg1, %arg1 acq_rel monotonic : !llvm.ptr, i32
    %9 = llvm.cmpxchg weak volatile %arg0, %arg0, %arg0 syncscope("agent") seq_cst acquire : !llvm.ptr, !llvm.ptr
    llvm.fence release
    llvm.fence syncscope("agent") seq_cst
    %10 = llvm.va_arg %arg0 : (!llvm.ptr) -> i32
    %11 = llvm.inttoptr %arg1 : i32 to !llvm.ptr
    %12 = llvm.inttoptr %arg1 dereferenceable<bytes = 4> : i32 to !llvm.ptr
    %13 = llvm.mlir.none : !llvm.token
    %14 = llvm.extractvalue %arg4[1] : !llvm.struct<"pair", (i32, array<2 x ptr>)> 
    %15 = llvm.insertvalue %arg0, %arg4[1, 0] : !llvm.struct<"pair", (i32, array<2 x ptr>)> 
    %16 = llvm.extractelement %arg5[%arg1 : i32] : vector<2x!llvm.ptr>
    %17 = llvm.insertelement %arg2, %arg3[%arg1 : i32] : vector<4xf32>
    %18 = llvm.shufflevector %arg3, %arg3 [0, -1, 7] : vector<4xf32> 
    %19 = llvm.icmp "eq" %arg5, %arg5 : vector<2x!llvm.ptr>
    llvm.return
  }
}

