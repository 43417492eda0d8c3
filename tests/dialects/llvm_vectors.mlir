module {
  llvm.func @every(%arg0: i32, %arg1: i64, %arg2: f32, %arg3: !llvm.ptr, %arg4: vector<4xi32>, %arg5: vector<4xf32>, %arg6: vector<4xi1>, %arg7: vector<4x!llvm.ptr>, %arg8: vector<4xi64>, %arg9: vector<4xf64>, %arg10: vector<8xi32>, %arg11: vector<[4]xi32>) {
    %0 = "llvm.intr.vscale"() : () -> i64
    %1 = llvm.intr.stepvector : vector<4xi32>
    %2 = llvm.intr.get.active.lane.mask %arg0, %arg0 : i32, i32 to vector<4xi1>
    %3 = llvm.intr.vector.extract %arg11[0] : vector<4xi32> from vector<[4]xi32>
    %4 = llvm.intr.vector.insert %arg4, %arg11[4] : vector<4xi32> into vector<[4]xi32>
    %5 = "llvm.intr.vector.interleave2"(%arg4, %arg4) : (vector<4xi32>, vector<4xi32>) -> vector<8xi32>
    %6 = "llvm.intr.vector.deinterleave2"(%arg10) : (vector<8xi32>) -> !llvm.struct<(vector<4xi32>, vector<4xi32>)>
    %7 = "llvm.intr.vector.reduce.add"(%arg4) : (vector<4xi32>) -> i32
    %8 = "llvm.intr.vector.reduce.and"(%arg4) : (vector<4xi32>) -> i32
    %9 = "llvm.intr.vector.reduce.mul"(%arg4) : (vector<4xi32>) -> i32
    %10 = "llvm.intr.vector.reduce.or"(%arg4) : (vector<4xi32>) -> i32
    %11 = "llvm.intr.vector.reduce.smax"(%arg4) : (vector<4xi32>) -> i32
    %12 = "llvm.intr.vector.reduce.smin"(%arg4) : (vector<4xi32>) -> i32
    %13 = "llvm.intr.vector.reduce.umax"(%arg4) : (vector<4xi32>) -> i32
    %14 = "llvm.intr.vector.reduce.umin"(%arg4) : (vector<4xi32>) -> i32
    %15 = "llvm.intr.vector.reduce.xor"(%arg4) : (vector<4xi32>) -> i32
    %16 = "llvm.intr.vector.reduce.fadd"(%arg2, %arg5) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
    %17 = "llvm.intr.vector.reduce.fmul"(%arg2, %arg5) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
    %18 = llvm.intr.vector.reduce.fmax(%arg5) : (vector<4xf32>) -> f32
    %19 = llvm.intr.vector.reduce.fmaximum(%arg5) : (vector<4xf32>) -> f32
    %20 = llvm.intr.vector.reduce.fmin(%arg5) : (vector<4xf32>) -> f32
    %21 = llvm.intr.vector.reduce.fminimum(%arg5) : (vector<4xf32>) -> f32
    %22 = llvm.intr.masked.load %arg3, %arg6 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xi32>
    %23 = llvm.intr.masked.load %arg3, %arg6, %arg4 {alignment = 4 : i32, nontemporal} : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
    %24 = llvm.intr.masked.gather %arg7, %arg6, %arg4 {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
    llvm.intr.masked.store %arg4, %arg3, %arg6 {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into !llvm.ptr
    llvm.intr.masked.scatter %arg4, %arg7, %arg6 {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into vector<4x!llvm.ptr>
    %25 = "llvm.intr.masked.expandload"(%arg3, %arg6, %arg4) : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
    "llvm.intr.masked.compressstore"(%arg4, %arg3, %arg6) : (vector<4xi32>, !llvm.ptr, vector<4xi1>) -> ()
    %26 = llvm.intr.matrix.column.major.load %arg3, <stride = %arg1> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> from !llvm.ptr stride i64
    llvm.intr.matrix.column.major.store %arg5, %arg3, <stride = %arg1> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> to !llvm.ptr stride i64
    %27 = llvm.intr.matrix.multiply %arg5, %arg5 {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %28 = llvm.intr.matrix.transpose %arg5 {columns = 2 : i32, rows = 2 : i32} : vector<4xf32> into vector<4xf32>
    %29 = "llvm.intr.vp.add"(%arg4, %arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %30 = "llvm.intr.vp.and"(%arg4, %arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %31 = "llvm.intr.vp.ashr"(%arg4, %arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %32 = "llvm.intr.vp.lshr"(%arg4, %arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %33 = "llvm.intr.vp.mul"(%arg4, %arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %34 = "llvm.intr.vp.or"(%arg4, %arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %35 = "llvm.intr.vp.shl"(%arg4, %arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %36 = "llvm.intr.vp.smax"(%arg4, %arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %37 = "llvm.intr.vp.smin"(%arg4, %arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %38 = "llvm.intr.vp.sub"(%arg4, %arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %39 = "llvm.intr.vp.umax"(%arg4, %arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %40 = "llvm.intr.vp.umin"(%arg4, %arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %41 = "llvm.intr.vp.xor"(%arg4, %arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %42 = "llvm.intr.vp.sdiv"(%arg4, %arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %43 = "llvm.intr.vp.srem"(%arg4, %arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %44 = "llvm.intr.vp.udiv"(%arg4, %arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %45 = "llvm.intr.vp.urem"(%arg4, %arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %46 = "llvm.intr.vp.fadd"(%arg5, %arg5, %arg6, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %47 = "llvm.intr.vp.fdiv"(%arg5, %arg5, %arg6, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %48 = "llvm.intr.vp.fmul"(%arg5, %arg5, %arg6, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %49 = "llvm.intr.vp.frem"(%arg5, %arg5, %arg6, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %50 = "llvm.intr.vp.fsub"(%arg5, %arg5, %arg6, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %51 = "llvm.intr.vp.fma"(%arg5, %arg5, %arg5, %arg6, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %52 = "llvm.intr.vp.fmuladd"(%arg5, %arg5, %arg5, %arg6, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %53 = "llvm.intr.vp.fneg"(%arg5, %arg6, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %54 = "llvm.intr.vp.fpext"(%arg5, %arg6, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf64>
    %55 = "llvm.intr.vp.fptrunc"(%arg9, %arg6, %arg0) : (vector<4xf64>, vector<4xi1>, i32) -> vector<4xf32>
    %56 = "llvm.intr.vp.fptosi"(%arg5, %arg6, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
    %57 = "llvm.intr.vp.fptoui"(%arg5, %arg6, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
    %58 = "llvm.intr.vp.inttoptr"(%arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4x!llvm.ptr>
    %59 = "llvm.intr.vp.sext"(%arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
    %60 = "llvm.intr.vp.zext"(%arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
    %61 = "llvm.intr.vp.trunc"(%arg8, %arg6, %arg0) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4xi32>
    %62 = "llvm.intr.vp.sitofp"(%arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
    %63 = "llvm.intr.vp.uitofp"(%arg4, %arg6, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
    %64 = "llvm.intr.vp.ptrtoint"(%arg7, %arg6, %arg0) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4xi64>
    %65 = "llvm.intr.vp.merge"(%arg6, %arg4, %arg4, %arg0) : (vector<4xi1>, vector<4xi32>, vector<4xi32>, i32) -> vector<4xi32>
    %66 = "llvm.intr.vp.select"(%arg6, %arg4, %arg4, %arg0) : (vector<4xi1>, vector<4xi32>, vector<4xi32>, i32) -> vector<4xi32>
    %67 = "llvm.intr.vp.reduce.add"(%arg0, %arg4, %arg6, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %68 = "llvm.intr.vp.reduce.and"(%arg0, %arg4, %arg6, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %69 = "llvm.intr.vp.reduce.mul"(%arg0, %arg4, %arg6, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %70 = "llvm.intr.vp.reduce.or"(%arg0, %arg4, %arg6, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %71 = "llvm.intr.vp.reduce.smax"(%arg0, %arg4, %arg6, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %72 = "llvm.intr.vp.reduce.smin"(%arg0, %arg4, %arg6, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %73 = "llvm.intr.vp.reduce.umax"(%arg0, %arg4, %arg6, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %74 = "llvm.intr.vp.reduce.umin"(%arg0, %arg4, %arg6, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %75 = "llvm.intr.vp.reduce.xor"(%arg0, %arg4, %arg6, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %76 = "llvm.intr.vp.reduce.fadd"(%arg2, %arg5, %arg6, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %77 = "llvm.intr.vp.reduce.fmax"(%arg2, %arg5, %arg6, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %78 = "llvm.intr.vp.reduce.fmin"(%arg2, %arg5, %arg6, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %79 = "llvm.intr.vp.reduce.fmul"(%arg2, %arg5, %arg6, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %80 = "llvm.intr.vp.load"(%arg3, %arg6, %arg0) : (!llvm.ptr, vector<4xi1>, i32) -> vector<4xi32>
    "llvm.intr.vp.store"(%arg4, %arg3, %arg6, %arg0) : (vector<4xi32>, !llvm.ptr, vector<4xi1>, i32) -> ()
    %81 = "llvm.intr.experimental.vp.strided.load"(%arg3, %arg1, %arg6, %arg0) : (!llvm.ptr, i64, vector<4xi1>, i32) -> vector<4xi32>
    "llvm.intr.experimental.vp.strided.store"(%arg4, %arg3, %arg1, %arg6, %arg0) : (vector<4xi32>, !llvm.ptr, i64, vector<4xi1>, i32) -> ()
    llvm.return
  }
}

