module {
  func.func @every(%arg0: i32, %arg1: f32, %arg2: i1, %arg3: !llvm.ptr) {
    %0 = llvm.add %arg0, %arg0 : i32
    %1 = llvm.mul %arg0, %arg0 : i32
    %2 = llvm.shl %arg0, %arg0 : i32
    %3 = llvm.sub %arg0, %arg0 : i32
    %4 = llvm.ashr %arg0, %arg0 : i32
    %5 = llvm.lshr %arg0, %arg0 : i32
    %6 = llvm.sdiv %arg0, %arg0 : i32
    %7 = llvm.udiv %arg0, %arg0 : i32
    %8 = llvm.and %arg0, %arg0 : i32
    %9 = llvm.srem %arg0, %arg0 : i32
    %10 = llvm.urem %arg0, %arg0 : i32
    %11 = llvm.xor %arg0, %arg0 : i32
    %12 = llvm.fadd %arg1, %arg1 : f32
    %13 = llvm.fdiv %arg1, %arg1 : f32
    %14 = llvm.fmul %arg1, %arg1 : f32
    %15 = llvm.frem %arg1, %arg1 : f32
    %16 = llvm.fsub %arg1, %arg1 : f32
    %17 = llvm.mlir.poison : i32
    %18 = llvm.mlir.undef : i32
    %19 = llvm.mlir.zero : i32
    %20 = llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
    %21 = llvm.sdiv exact %arg0, %arg0 : i32
    %22 = llvm.or disjoint %arg0, %arg0 : i32
    %23 = llvm.fadd %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nnan, reassoc>} : f32
    %24 = llvm.fneg %arg1 {fastmathFlags = #llvm.fastmath<fast>} : f32
    %25 = llvm.freeze %arg0 : i32
    %26 = llvm.icmp "ult" %arg3, %arg3 : !llvm.ptr
    %27 = llvm.fcmp "_true" %arg1, %arg1 : f32
    %28 = llvm.select %arg2, %arg0, %arg0 : i1, i32
    %29 = llvm.bitcast %arg0 : i32 to f32
    %30 = llvm.addrspacecast %arg3 : !llvm.ptr to !llvm.ptr<1>
    %31 = llvm.fpext %arg1 : f32 to f64
    %32 = llvm.fptrunc %arg1 : f32 to f16
    %33 = llvm.fptosi %arg1 : f32 to i32
    %34 = llvm.fptoui %arg1 : f32 to i32
    %35 = llvm.sitofp %arg0 : i32 to f32
    %36 = llvm.uitofp %arg0 : i32 to f32
    %37 = llvm.sext %arg0 : i32 to i64
    %38 = llvm.zext nneg %arg0 : i32 to i64
    %39 = llvm.trunc %arg0 overflow<nuw> : i32 to i8
    %40 = llvm.ptrtoint %arg3 : !llvm.ptr to i64
    %41 = llvm.mlir.constant(1 : i32) : i32
    llvm.cond_br %arg2 weights([1, 2]), ^bb1(%arg0 : i32), ^bb2
  ^bb1(%42: i32):  // pred: ^bb0
    llvm.br ^bb3
  ^bb2:  // pred: ^bb0
    llvm.unreachable
  ^bb3:  // pred: ^bb1
    llvm.return
  }
}

