#alias_scope_domain = #llvm.alias_scope_domain<id = "d">
#di_file = #llvm.di_file<"a.c" in "src">
#alias_scope = #llvm.alias_scope<id = "s", domain = #alias_scope_domain>
#di_subprogram = #llvm.di_subprogram<name = "f", file = #di_file>
#di_label = #llvm.di_label<scope = #di_subprogram, name = "l">
#di_local_variable = #llvm.di_local_variable<scope = #di_subprogram, name = "x">
module {
  llvm.func @every(%arg0: i32, %arg1: i64, %arg2: i1, %arg3: i8, %arg4: f32, %arg5: f64, %arg6: !llvm.ptr, %arg7: vector<4xf32>, %arg8: !llvm.token) {
    %0 = llvm.intr.acos(%arg4) : (f32) -> f32
    %1 = llvm.intr.asin(%arg4) : (f32) -> f32
    %2 = llvm.intr.atan(%arg4) : (f32) -> f32
    %3 = llvm.intr.ceil(%arg4) : (f32) -> f32
    %4 = llvm.intr.cos(%arg4) : (f32) -> f32
    %5 = llvm.intr.cosh(%arg4) : (f32) -> f32
    %6 = llvm.intr.exp(%arg4) : (f32) -> f32
    %7 = llvm.intr.exp10(%arg4) : (f32) -> f32
    %8 = llvm.intr.exp2(%arg4) : (f32) -> f32
    %9 = llvm.intr.fabs(%arg4) : (f32) -> f32
    %10 = llvm.intr.floor(%arg4) : (f32) -> f32
    %11 = llvm.intr.log(%arg4) : (f32) -> f32
    %12 = llvm.intr.log10(%arg4) : (f32) -> f32
    %13 = llvm.intr.log2(%arg4) : (f32) -> f32
    %14 = llvm.intr.nearbyint(%arg4) : (f32) -> f32
    %15 = llvm.intr.rint(%arg4) : (f32) -> f32
    %16 = llvm.intr.round(%arg4) : (f32) -> f32
    %17 = llvm.intr.roundeven(%arg4) : (f32) -> f32
    %18 = llvm.intr.sin(%arg4) : (f32) -> f32
    %19 = llvm.intr.sinh(%arg4) : (f32) -> f32
    %20 = llvm.intr.sqrt(%arg4) : (f32) -> f32
    %21 = llvm.intr.tan(%arg4) : (f32) -> f32
    %22 = llvm.intr.tanh(%arg4) : (f32) -> f32
    %23 = llvm.intr.trunc(%arg4) : (f32) -> f32
    %24 = llvm.intr.sqrt(%arg7) {fastmathFlags = #llvm.fastmath<afn>} : (vector<4xf32>) -> vector<4xf32>
    %25 = llvm.intr.atan2(%arg4, %arg4) : (f32, f32) -> f32
    %26 = llvm.intr.copysign(%arg4, %arg4) : (f32, f32) -> f32
    %27 = llvm.intr.maximum(%arg4, %arg4) : (f32, f32) -> f32
    %28 = llvm.intr.maxnum(%arg4, %arg4) : (f32, f32) -> f32
    %29 = llvm.intr.minimum(%arg4, %arg4) : (f32, f32) -> f32
    %30 = llvm.intr.minnum(%arg4, %arg4) : (f32, f32) -> f32
    %31 = llvm.intr.pow(%arg4, %arg4) : (f32, f32) -> f32
    %32 = llvm.intr.fma(%arg4, %arg4, %arg4) : (f32, f32, f32) -> f32
    %33 = llvm.intr.fmuladd(%arg4, %arg4, %arg4) : (f32, f32, f32) -> f32
    %34 = llvm.intr.frexp(%arg4) : (f32) -> !llvm.struct<(f32, i32)>
    %35 = llvm.intr.sincos(%arg4) : (f32) -> !llvm.struct<(f32, f32)>
    %36 = llvm.intr.ldexp(%arg4, %arg0) : (f32, i32) -> f32
    %37 = llvm.intr.powi(%arg4, %arg0) : (f32, i32) -> f32
    %38 = llvm.intr.llrint(%arg4) : (f32) -> i64
    %39 = llvm.intr.llround(%arg4) : (f32) -> i64
    %40 = llvm.intr.lrint(%arg4) : (f32) -> i64
    %41 = llvm.intr.lround(%arg4) : (f32) -> i64
    %42 = "llvm.intr.is.fpclass"(%arg4) <{bit = 3 : i32}> : (f32) -> i1
    %43 = llvm.intr.experimental.constrained.fpext %arg4 strict : f32 to f64
    %44 = llvm.intr.experimental.constrained.fptrunc %arg5 dynamic maytrap : f64 to f32
    %45 = llvm.intr.experimental.constrained.sitofp %arg0 tonearest ignore : i32 to f32
    %46 = llvm.intr.experimental.constrained.uitofp %arg0 tonearest ignore : i32 to f32
    %47 = llvm.intr.bitreverse(%arg0) : (i32) -> i32
    %48 = llvm.intr.bswap(%arg0) : (i32) -> i32
    %49 = llvm.intr.ctpop(%arg0) : (i32) -> i32
    %50 = llvm.intr.ssa.copy %arg0 : i32
    %51 = llvm.intr.smax(%arg0, %arg0) : (i32, i32) -> i32
    %52 = llvm.intr.smin(%arg0, %arg0) : (i32, i32) -> i32
    %53 = llvm.intr.umax(%arg0, %arg0) : (i32, i32) -> i32
    %54 = llvm.intr.umin(%arg0, %arg0) : (i32, i32) -> i32
    %55 = llvm.intr.sadd.sat(%arg0, %arg0) : (i32, i32) -> i32
    %56 = llvm.intr.sshl.sat(%arg0, %arg0) : (i32, i32) -> i32
    %57 = llvm.intr.ssub.sat(%arg0, %arg0) : (i32, i32) -> i32
    %58 = llvm.intr.uadd.sat(%arg0, %arg0) : (i32, i32) -> i32
    %59 = llvm.intr.ushl.sat(%arg0, %arg0) : (i32, i32) -> i32
    %60 = llvm.intr.usub.sat(%arg0, %arg0) : (i32, i32) -> i32
    %61 = llvm.intr.expect %arg0, %arg0 : i32
    %62 = llvm.intr.scmp(%arg0, %arg0) : (i32, i32) -> i8
    %63 = llvm.intr.ucmp(%arg0, %arg0) : (i32, i32) -> i8
    %64 = llvm.intr.fshl(%arg0, %arg0, %arg0) : (i32, i32, i32) -> i32
    %65 = llvm.intr.fshr(%arg0, %arg0, %arg0) : (i32, i32, i32) -> i32
    %66 = "llvm.intr.abs"(%arg0) <{is_int_min_poison = true}> : (i32) -> i32
    %67 = "llvm.intr.ctlz"(%arg0) <{is_zero_poison = false}> : (i32) -> i32
    %68 = "llvm.intr.cttz"(%arg0) <{is_zero_poison = false}> : (i32) -> i32
    %69 = "llvm.intr.sadd.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %70 = "llvm.intr.smul.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %71 = "llvm.intr.ssub.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %72 = "llvm.intr.uadd.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %73 = "llvm.intr.umul.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %74 = "llvm.intr.usub.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    "llvm.intr.memcpy"(%arg6, %arg6, %arg1) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    "llvm.intr.memmove"(%arg6, %arg6, %arg1) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    "llvm.intr.memcpy.inline"(%arg6, %arg6) <{isVolatile = true, len = 8 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
    "llvm.intr.memset"(%arg6, %arg3, %arg1) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
    "llvm.intr.memset.inline"(%arg6, %arg3) <{isVolatile = false, len = 8 : i32}> : (!llvm.ptr, i8) -> ()
    "llvm.intr.prefetch"(%arg6) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
    llvm.intr.lifetime.start %arg6 : !llvm.ptr
    llvm.intr.lifetime.end %arg6 : !llvm.ptr
    llvm.intr.stackrestore %arg6 : !llvm.ptr
    llvm.intr.vastart %arg6 : !llvm.ptr
    llvm.intr.vaend %arg6 : !llvm.ptr
    llvm.intr.coro.resume %arg6 : !llvm.ptr
    %75 = llvm.intr.invariant.start 4, %arg6 : !llvm.ptr
    llvm.intr.invariant.end %arg6, 4, %arg6 : !llvm.ptr
    %76 = llvm.intr.launder.invariant.group %arg6 : !llvm.ptr
    %77 = llvm.intr.strip.invariant.group %arg6 : !llvm.ptr
    %78 = "llvm.intr.threadlocal.address"(%arg6) : (!llvm.ptr) -> !llvm.ptr
    llvm.intr.vacopy %arg6 to %arg6 : !llvm.ptr, !llvm.ptr
    %79 = llvm.intr.stacksave : !llvm.ptr
    %80 = llvm.intr.coro.align : i64
    %81 = llvm.intr.coro.size : i64
    %82 = llvm.intr.ptrmask %arg6, %arg1 : (!llvm.ptr, i64) -> !llvm.ptr
    llvm.intr.assume %arg2 : i1
    llvm.intr.assume %arg2 ["align"(%arg6, %arg0 : !llvm.ptr, i32)] : i1
    %83 = llvm.intr.expect.with.probability %arg0, %arg0, 2.500000e-01 : i32
    %84 = "llvm.intr.is.constant"(%arg0) : (i32) -> i1
    llvm.intr.experimental.noalias.scope.decl #alias_scope
    %85 = "llvm.intr.annotation"(%arg0, %arg6, %arg6, %arg0) : (i32, !llvm.ptr, !llvm.ptr, i32) -> i32
    %86 = "llvm.intr.ptr.annotation"(%arg6, %arg6, %arg6, %arg0, %arg6) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
    "llvm.intr.var.annotation"(%arg6, %arg6, %arg6, %arg0, %arg6) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
    llvm.intr.dbg.declare #di_local_variable = %arg6 : !llvm.ptr
    llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_plus_uconst(1), DW_OP_stack_value]> = %arg0 : i32
    llvm.intr.dbg.label #di_label
    llvm.intr.trap
    llvm.intr.debugtrap
    llvm.intr.ubsantrap <{failureKind = 3 : i8}>
    %87 = llvm.intr.eh.typeid.for %arg6 : (!llvm.ptr) -> i32
    %88 = llvm.intr.coro.save %arg6 : (!llvm.ptr) -> !llvm.token
    %89 = llvm.intr.coro.id %arg0, %arg6, %arg6, %arg6 : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
    %90 = llvm.intr.coro.begin %arg8, %arg6 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
    %91 = llvm.intr.coro.free %arg8, %arg6 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
    %92 = llvm.intr.coro.end %arg6, %arg2, %arg8 : (!llvm.ptr, i1, !llvm.token) -> i1
    %93 = llvm.intr.coro.promise %arg6, %arg0, %arg2 : (!llvm.ptr, i32, i1) -> !llvm.ptr
    %94 = llvm.intr.coro.suspend %arg8, %arg2 : i8
    llvm.return
  }
}

