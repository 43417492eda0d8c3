module {
  llvm.mlir.global external @shared() {addr_space = 3 : i32} : i32
  llvm.func @spaces(%arg0: !llvm.ptr<1>, %arg1: i32, %arg2: vector<4xf32>, %arg3: vector<4xi1>) {
    %0 = llvm.mlir.addressof @shared : !llvm.ptr<3>
    %1 = llvm.load %0 : !llvm.ptr<3> -> !llvm.ptr<1>
    llvm.store %1, %arg0 : !llvm.ptr<1>, !llvm.ptr<1>
    %2 = llvm.atomicrmw add %arg0, %arg1 monotonic : !llvm.ptr<1>, i32
    %3 = llvm.cmpxchg %arg0, %arg1, %arg1 monotonic monotonic : !llvm.ptr<1>, i32
    llvm.intr.lifetime.start %arg0 : !llvm.ptr<1>
    %4 = llvm.intr.invariant.start 4, %arg0 : !llvm.ptr<1>
    llvm.intr.invariant.end %4, 4, %arg0 : !llvm.ptr<1>
    llvm.intr.vastart %arg0 : !llvm.ptr<1>
    llvm.intr.masked.store %arg2, %arg0, %arg3 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr<1>
    llvm.indirectbr %arg0 : <1>, []
  }
}

