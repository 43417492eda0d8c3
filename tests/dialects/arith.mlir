module {
  func.func @plain(%arg0: i32, %arg1: f32, %arg2: index, %arg3: vector<[4]xi32>, %arg4: i1, %arg5: f16, %arg6: f8E8M0FNU) {
    %0 = arith.andi %arg0, %arg0 : i32
    %1 = arith.ceildivsi %arg0, %arg0 : i32
    %2 = arith.ceildivui %arg0, %arg0 : i32
    %3 = arith.floordivsi %arg0, %arg0 : i32
    %4 = arith.maxsi %arg0, %arg0 : i32
    %5 = arith.maxui %arg0, %arg0 : i32
    %6 = arith.minsi %arg0, %arg0 : i32
    %7 = arith.minui %arg0, %arg0 : i32
    %8 = arith.ori %arg0, %arg0 : i32
    %9 = arith.remsi %arg0, %arg0 : i32
    %10 = arith.remui %arg0, %arg0 : i32
    %11 = arith.xori %arg0, %arg0 : i32
    %12 = arith.addi %arg0, %arg0 : i32
    %13 = arith.muli %arg0, %arg0 : i32
    %14 = arith.shli %arg0, %arg0 : i32
    %15 = arith.subi %arg0, %arg0 : i32
    %16 = arith.divsi %arg0, %arg0 : i32
    %17 = arith.divui %arg0, %arg0 : i32
    %18 = arith.shrsi %arg0, %arg0 : i32
    %19 = arith.shrui %arg0, %arg0 : i32
    %20 = arith.addf %arg1, %arg1 : f32
    %21 = arith.divf %arg1, %arg1 : f32
    %22 = arith.maximumf %arg1, %arg1 : f32
    %23 = arith.maxnumf %arg1, %arg1 : f32
    %24 = arith.minimumf %arg1, %arg1 : f32
    %25 = arith.minnumf %arg1, %arg1 : f32
    %26 = arith.mulf %arg1, %arg1 : f32
    %27 = arith.remf %arg1, %arg1 : f32
    %28 = arith.subf %arg1, %arg1 : f32
    %29 = arith.negf %arg1 : f32
    return
  }
  func.func @flags(%arg0: i32, %arg1: f32, %arg2: index, %arg3: vector<[4]xi32>, %arg4: i1, %arg5: f16, %arg6: f8E8M0FNU) {
    %0 = arith.addi %arg0, %arg0 overflow<nsw, nuw> : i32
    %1 = arith.shli %arg0, %arg0 overflow<nuw> {note = "kept"} : i32
    %2 = arith.divsi %arg0, %arg0 exact : i32
    %3 = arith.addf %arg1, %arg1 fastmath<fast> : f32
    %4 = arith.negf %arg1 fastmath<nnan,ninf> : f32
    %sum, %overflow = arith.addui_extended %arg0, %arg0 : i32, i1
    %low, %high = arith.mulsi_extended %arg0, %arg0 : i32
    %low_0, %high_1 = arith.mului_extended %arg0, %arg0 : i32
    %5 = arith.cmpi uge, %arg3, %arg3 : vector<[4]xi32>
    %6 = arith.select %5, %arg3, %arg3 : vector<[4]xi1>, vector<[4]xi32>
    %7 = arith.select %arg4, %arg3, %arg3 : vector<[4]xi32>
    %8 = arith.cmpf true, %arg1, %arg1 : f32
    %9 = arith.cmpf ult, %arg1, %arg1 fastmath<nnan> : f32
    return
  }
  func.func @casts(%arg0: i32, %arg1: f32, %arg2: index, %arg3: vector<[4]xi32>, %arg4: i1, %arg5: f16, %arg6: f8E8M0FNU) {
    %0 = arith.bitcast %arg0 : i32 to f32
    %1 = arith.extf %arg5 : f16 to f32
    %2 = arith.extf %arg5 fastmath<none> : f16 to f32
    %3 = arith.extsi %arg0 : i32 to i64
    %4 = arith.extui %arg0 : i32 to i64
    %5 = arith.fptosi %arg1 : f32 to i8
    %6 = arith.fptoui %arg1 : f32 to i8
    %7 = arith.index_cast %arg2 : index to i32
    %8 = arith.index_castui %arg0 : i32 to index
    %9 = arith.sitofp %arg0 : i32 to f32
    %10 = arith.uitofp %arg0 : i32 to f32
    %11 = arith.trunci %arg0 overflow<nsw> : i32 to i8
    %12 = arith.truncf %arg1 toward_zero fastmath<contract> : f32 to f16
    %13 = arith.truncf %arg1 : f32 to f16
    %14 = arith.scaling_extf %arg5, %arg6 : f16, f8E8M0FNU to f32
    %15 = arith.scaling_truncf %arg1, %arg6 upward : f32, f8E8M0FNU to f16
    return
  }
  func.func @constants() {
    %c0 = arith.constant 0 : index
    %c0_0 = arith.constant 0 : index
    %c-7_i32 = arith.constant -7 : i32
    %true = arith.constant true
    %false = arith.constant false
    %cst = arith.constant 1.500000e+00 : f32
    %cst_1 = arith.constant 2.500000e+00 : f64
    %cst_2 = arith.constant dense<1> : vector<2xi8>
    %c18446744073709551616_i128 = arith.constant {note} 18446744073709551616 : i128
    return
  }
}

