module {
  tt.func private @"twice__fp32[4] (0, 1)"(%arg0: f32) -> f32 attributes {noinline = true} {
    %0 = arith.addf %arg0, %arg0 : f32
    tt.return %0 : f32
  }
  tt.func public @scalars(%arg0: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %arg1: f32, %arg2: i1) {
    %0 = tt.get_program_id x : i32
    %1 = tt.get_num_programs z : i32
    %2 = tt.call @"twice__fp32[4] (0, 1)"(%arg1) : (f32) -> f32
    %3 = tt.ptr_to_int %arg0 : !tt.ptr<f32> -> i64
    %4 = tt.int_to_ptr %3 : i64 -> !tt.ptr<f32, 3>
    %5 = tt.bitcast %arg0 : !tt.ptr<f32> -> !tt.ptr<i32>
    %6 = tt.fp_to_fp %arg1, rounding = rtz : f32 -> f16
    %7 = tt.fp_to_fp %6 : f16 -> f32
    %8 = tt.clampf %arg1, %2, %7, propagateNan = all : f32
    %9 = tt.precise_sqrt %arg1 : f32
    %10 = tt.precise_divf %arg1, %9 : f32
    %11 = tt.mulhiui %0, %1 : i32
    %12 = tt.extern_elementwise %arg1 {libname = "", libpath = "", pure = true, symbol = "tanh"} : (f32) -> f32
    %13:2 = tt.elementwise_inline_asm "swap $0, $1" {constraints = "=r,=r,r", packed_element = 1 : i32, pure = false} %arg1 : f32 -> f32, i32
    %14 = tt.elementwise_inline_asm "clock $0" {constraints = "=r", packed_element = 1 : i32, pure = false} -> i32
    %15 = tt.atomic_rmw fadd, relaxed, cta, %arg0, %arg1, %arg2 : (!tt.ptr<f32>, f32, i1) -> f32
    %16 = tt.atomic_rmw exch, acquire, sys, %5, %0 : (!tt.ptr<i32>, i32) -> i32
    %17 = tt.atomic_cas acq_rel, gpu, %5, %0, %1 : (!tt.ptr<i32>, i32, i32) -> i32
    %18 = tt.load %4 {isVolatile = true} : !tt.ptr<f32, 3>
    tt.print "x: " {hex = false, isSigned = array<i32: 0, 1>} : %arg1, %0 : f32, i32
    tt.print "done" {hex = false, isSigned = array<i32>}
    tt.assert %arg2, "must hold" : i1
    tt.return
  }
  tt.func public @tensors(%arg0: f32, %arg1: tensor<8xi1>, %arg2: tensor<1xf32>) {
    %0 = tt.make_range {end = 10 : i32, start = 2 : i32} : tensor<8xi32>
    %1 = tt.splat %arg0 : f32 -> tensor<8xf32>
    %2 = tt.unsplat %arg2 : tensor<1xf32>
    %3 = tt.expand_dims %1 {axis = 1 : i32} : tensor<8xf32> -> tensor<8x1xf32>
    %4 = tt.broadcast %3 : tensor<8x1xf32> -> tensor<8x4xf32>
    %5 = tt.trans %4 {order = array<i32: 1, 0>} : tensor<8x4xf32> -> tensor<4x8xf32>
    %6 = tt.reshape %4 allow_reorder efficient_layout : tensor<8x4xf32> -> tensor<32xf32>
    %7 = tt.cat %1, %1 : tensor<8xf32> -> tensor<16xf32>
    %8 = tt.join %1, %1 : tensor<8xf32> -> tensor<8x2xf32>
    %outLHS, %outRHS = tt.split %8 : tensor<8x2xf32> -> tensor<8xf32>
    %9 = tt.gather %6[%0] {axis = 0 : i32} : (tensor<32xf32>, tensor<8xi32>) -> tensor<8xf32>
    %10 = tt.histogram %0, %arg1 : tensor<8xi32> -> tensor<4xi32>
    %11 = "tt.reduce"(%4) <{axis = 1 : i32}> ({
    ^bb0(%arg3: f32, %arg4: f32):
      %14 = arith.addf %arg3, %arg4 : f32
      tt.reduce.return %14 : f32
    }) : (tensor<8x4xf32>) -> tensor<8xf32>
    %12:2 = "tt.scan"(%1, %0) <{axis = 0 : i32, reverse = true}> ({
    ^bb0(%arg3: f32, %arg4: i32, %arg5: f32, %arg6: i32):
      tt.scan.return %arg3, %arg6 : f32, i32
    }) : (tensor<8xf32>, tensor<8xi32>) -> (tensor<8xf32>, tensor<8xi32>)
    %13 = "tt.map_elementwise"(%1) <{pack = 2 : i32}> ({
    ^bb0(%arg3: f32, %arg4: f32):
      tt.map_elementwise.return %arg4, %arg3 : f32, f32
    }) : (tensor<8xf32>) -> tensor<8xf32>
    tt.return
  }
  tt.func public @products(%arg0: tensor<32x64xbf16>, %arg1: tensor<64x16xbf16>, %arg2: tensor<32x16xf32>, %arg3: tensor<32x32xi8>, %arg4: tensor<32x2xi8>) {
    %0 = tt.dot %arg0, %arg1, %arg2 : tensor<32x64xbf16> * tensor<64x16xbf16> -> tensor<32x16xf32>
    %1 = tt.dot %arg0, %arg1, %0, inputPrecision = tf32 {maxNumImpreciseAcc = 32 : i32} : tensor<32x64xbf16> * tensor<64x16xbf16> -> tensor<32x16xf32>
    %2 = tt.dot_scaled %arg3 scale %arg4, %arg1, %arg2 lhs = e2m1 rhs = bf16 {fastMath = false} : tensor<32x32xi8>, tensor<32x2xi8> * tensor<64x16xbf16> -> tensor<32x16xf32>
    tt.return
  }
  tt.func public @pointers(%arg0: !tt.ptr<f32>, %arg1: tensor<8x!tt.ptr<f32>>, %arg2: tensor<8xi32>, %arg3: tensor<8xi1>, %arg4: i32, %arg5: i64) {
    %0 = tt.addptr %arg1, %arg2 : tensor<8x!tt.ptr<f32>>, tensor<8xi32>
    %1 = tt.load %0 : tensor<8x!tt.ptr<f32>>
    %2 = tt.load %0, %arg3, %1 cacheModifier = cg evictionPolicy = evict_last : tensor<8x!tt.ptr<f32>>
    tt.store %0, %2, %arg3 cacheModifier = wt : tensor<8x!tt.ptr<f32>>
    %3 = tt.make_tensor_ptr %arg0, [%arg5], [%arg5], [%arg4] {order = array<i32: 0>} : <tensor<8xf32>>
    %4 = tt.advance %3, [%arg4] : <tensor<8xf32>>
    %5 = tt.load %4 {boundaryCheck = array<i32: 0>, padding = 2 : i32} : !tt.ptr<tensor<8xf32>>
    tt.store %4, %5 {boundaryCheck = array<i32: 0>} : !tt.ptr<tensor<8xf32>>
    tt.return
  }
  tt.func public @descriptors(%arg0: !tt.ptr<f32>, %arg1: i32, %arg2: i64, %arg3: !tt.tensordesc<tensor<1x32xf32>>, %arg4: tensor<8xi32>) {
    %0 = tt.make_tensor_descriptor %arg0, [%arg1, %arg1], [%arg2, %arg2] : <f32>, <tensor<8x32xf32>>
    %1 = tt.descriptor_load %0[%arg1, %arg1] evictionPolicy = evict_first : !tt.tensordesc<tensor<8x32xf32>> -> tensor<8x32xf32>
    tt.descriptor_store %0[%arg1, %arg1], %1 : !tt.tensordesc<tensor<8x32xf32>>, tensor<8x32xf32>
    tt.descriptor_reduce add, %0[%arg1, %arg1], %1 : !tt.tensordesc<tensor<8x32xf32>>, tensor<8x32xf32>
    %2 = tt.descriptor_gather %arg3[%arg4, %arg1] : (!tt.tensordesc<tensor<1x32xf32>>, tensor<8xi32>, i32) -> tensor<8x32xf32>
    tt.descriptor_scatter %arg3[%arg4, %arg1], %2 : !tt.tensordesc<tensor<1x32xf32>>, tensor<8xi32>, i32, tensor<8x32xf32>
    tt.return
  }
}

