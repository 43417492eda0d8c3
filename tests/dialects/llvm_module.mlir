module {
  llvm.comdat @groups {
    llvm.comdat_selector @one any
    llvm.comdat_selector @two nodeduplicate
  }
  llvm.mlir.global external @plain() {addr_space = 0 : i32} : i32
  llvm.mlir.global internal constant @text("ab\0A") {addr_space = 0 : i32}
  llvm.mlir.global private hidden thread_local unnamed_addr constant @all(1 : i32) comdat(@groups::@one) {addr_space = 3 : i32, alignment = 4 : i64, dso_local, section = "s", sym_visibility = "private"} : i32
  llvm.mlir.global weak_odr protected local_unnamed_addr @table() {addr_space = 0 : i32} : !llvm.ptr {
    %0 = llvm.mlir.addressof @plain : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.alias external hidden thread_local unnamed_addr @other {dso_local} : i32 {
    %0 = llvm.mlir.addressof @plain : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.alias external @other2 : i32 {
    %0 = llvm.mlir.addressof @plain : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.ifunc external @chosen : !llvm.func<void ()>, !llvm.ptr @choose
  llvm.mlir.ifunc internal hidden unnamed_addr @chosen2 : !llvm.func<void ()>, !llvm.ptr @choose {dso_local}
  llvm.func @choose() -> !llvm.ptr {
    %0 = llvm.dso_local_equivalent @start : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.func @start() {
    llvm.return
  }
  llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [#llvm.zero]
  llvm.mlir.global_dtors dtors = [@start], priorities = [1 : i32], data = [@plain]
  llvm.linker_options ["-lm"]
  llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]
  llvm.func @printf(!llvm.ptr {llvm.noundef}, ...) -> (i32 {llvm.noundef})
  llvm.func @personality(...) -> i32
  llvm.func @v()
  llvm.func weak hidden unnamed_addr fastcc @everything(%arg0: i32 {llvm.signext}) vscale_range(1, 4) comdat(@groups::@two) attributes {frame_pointer = #llvm.framePointerKind<"non-leaf">, no_unwind, sym_visibility = "private", uwtable_kind = #llvm.uwtableKind<async>} {
    llvm.return
  }
  llvm.func @calls(%arg0: !llvm.ptr, %arg1: i32, %arg2: i1) -> i32 attributes {personality = @personality} {
    llvm.call @start() : () -> ()
    %0 = llvm.mlir.zero : !llvm.array<1 x ptr>
    %1 = llvm.mlir.zero : !llvm.ptr
    llvm.call %arg0() : !llvm.ptr, () -> ()
    llvm.call fastcc tail @everything(%arg1) ["a"(%arg1, %arg0 : i32, !llvm.ptr), "b"()] {no_unwind} : (i32 {llvm.signext}) -> ()
    %2 = llvm.call @printf(%arg0, %arg1) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> (i32 {llvm.noundef})
    %3 = llvm.call musttail %arg0(%arg1) {fastmathFlags = #llvm.fastmath<fast>} : !llvm.ptr, (i32) -> f32
    %4 = llvm.call_intrinsic "llvm.x"(%arg1) ["a"(%arg1 : i32)] : (i32 {llvm.noundef}) -> i32
    llvm.call_intrinsic "llvm.y"() {fastmathFlags = #llvm.fastmath<fast>} : () -> ()
    llvm.intr.assume %arg2 : i1
    llvm.intr.assume %arg2 ["align"(%arg0, %arg1 : !llvm.ptr, i32)] : i1
    %5 = llvm.inline_asm has_side_effects is_align_stack tail_call_kind = <tail> asm_dialect = intel operand_attrs = [{}] "mov", "=r,r" %arg1 : (i32) -> i32
    llvm.inline_asm asm_dialect = att "nop", ""  : () -> ()
    llvm.inline_asm "nop", ""  : () -> ()
    llvm.intr.ubsantrap <{failureKind = 1 : i8}>
    %6 = llvm.intr.expect.with.probability %arg1, %arg1, 5.000000e-01 : i32
    %7 = llvm.getelementptr inbounds|nuw %arg0[%arg1, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x i8>
    %8 = llvm.getelementptr nusw|nuw %arg0[-1] : (!llvm.ptr) -> !llvm.ptr, i8
    %9 = llvm.add %arg1, %arg1 overflow<nsw, nuw> : i32
    %10 = llvm.add %arg1, %arg1 : i32
    %11 = llvm.trunc %arg1 overflow<nsw> : i32 to i8
    %12 = llvm.intr.experimental.constrained.fptrunc %3 towardzero ignore : f32 to f16
    %13 = llvm.load volatile %arg0 atomic syncscope("x") acquire invariant invariant_group dereferenceable<bytes = 4, mayBeNull = true> {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    %14 = llvm.blockaddress <function = @calls, tag = <id = 1>> : !llvm.ptr
    %15 = llvm.invoke @printf(%arg0) to ^bb1(%arg1 : i32) unwind ^bb2 vararg(!llvm.func<i32 (ptr, ...)>) ["a"()] : (!llvm.ptr) -> i32
  ^bb1(%16: i32):  // 4 preds: ^bb0, ^bb3, ^bb4, ^bb5
    llvm.blocktag <id = 1>
    llvm.invoke fastcc %arg0(%arg1) to ^bb3 unwind ^bb2 : !llvm.ptr, (i32) -> ()
  ^bb2:  // 2 preds: ^bb0, ^bb1
    %17 = llvm.landingpad cleanup (catch %1 : !llvm.ptr) (filter %0 : !llvm.array<1 x ptr>) : !llvm.struct<(ptr, i32)>
    llvm.resume %17 : !llvm.struct<(ptr, i32)>
  ^bb3:  // pred: ^bb1
    llvm.switch %arg1 : i32, ^bb4 [
      -1: ^bb1(%arg1 : i32),
      2: ^bb5
    ] {branch_weights = array<i32: 1, 2, 3>}
  ^bb4:  // pred: ^bb3
    llvm.switch %arg1 : i32, ^bb1(%arg1 : i32) [
    ]
  ^bb5:  // pred: ^bb3
    llvm.indirectbr %arg0 : !llvm.ptr, [
    ^bb1(%arg1 : i32),
    ^bb6
    ]
  ^bb6:  // pred: ^bb5
    llvm.indirectbr %arg0 : !llvm.ptr, []
  }
}

