module {
  tosa.variable @v = dense<1.000000e+00> : tensor<4xf32>
  tosa.variable @w {a} : tensor<?x4xf32>
  tosa.variable @u : tensor<f32>
  func.func @control(%arg0: tensor<i1>, %arg1: tensor<4xf32>, %arg2: tensor<i32>) {
    %0 = tosa.cond_if %arg0 : tensor<i1> -> tensor<4xf32> {
      tosa.yield %arg1 : tensor<4xf32>
    } else {
      tosa.yield %arg1 : tensor<4xf32>
    } {x}
    %1:2 = tosa.cond_if %arg0 (%arg3 = %arg1) : tensor<i1> (tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
    ^bb0(%arg3: tensor<4xf32>):
      tosa.yield %arg3, %arg3 : tensor<4xf32>, tensor<4xf32>
    } else {
    ^bb0(%arg3: tensor<4xf32>):
      tosa.yield %arg3, %arg3 : tensor<4xf32>, tensor<4xf32>
    }
    %2 = tosa.while_loop (%arg3 = %arg1) : (tensor<4xf32>) -> tensor<4xf32> {
      tosa.yield %arg0 : tensor<i1>
    } do {
    ^bb0(%arg3: tensor<4xf32>):
      tosa.yield %arg3 : tensor<4xf32>
    } attributes {x}
    %3 = tosa.variable_read @v : tensor<4xf32>
    tosa.variable_write @v, %arg1 : tensor<4xf32>
    return
  }
  func.func @elementwise(%arg0: tensor<4xf32>, %arg1: tensor<4xi32>, %arg2: tensor<4xi1>, %arg3: tensor<1xf32>, %arg4: tensor<1xi8>) {
    %0 = tosa.abs %arg0 : (tensor<4xf32>) -> tensor<4xf32>
    %1 = tosa.ceil %arg0 : (tensor<4xf32>) -> tensor<4xf32>
    %2 = tosa.cos %arg0 : (tensor<4xf32>) -> tensor<4xf32>
    %3 = tosa.erf %arg0 : (tensor<4xf32>) -> tensor<4xf32>
    %4 = tosa.exp %arg0 : (tensor<4xf32>) -> tensor<4xf32>
    %5 = tosa.floor %arg0 : (tensor<4xf32>) -> tensor<4xf32>
    %6 = tosa.identity %arg0 : (tensor<4xf32>) -> tensor<4xf32>
    %7 = tosa.log %arg0 : (tensor<4xf32>) -> tensor<4xf32>
    %8 = tosa.reciprocal %arg0 : (tensor<4xf32>) -> tensor<4xf32>
    %9 = tosa.rsqrt %arg0 : (tensor<4xf32>) -> tensor<4xf32>
    %10 = tosa.sigmoid %arg0 : (tensor<4xf32>) -> tensor<4xf32>
    %11 = tosa.sin %arg0 : (tensor<4xf32>) -> tensor<4xf32>
    %12 = tosa.tanh %arg0 : (tensor<4xf32>) -> tensor<4xf32>
    %13 = tosa.bitwise_not %arg1 : (tensor<4xi32>) -> tensor<4xi32>
    %14 = tosa.clz %arg1 : (tensor<4xi32>) -> tensor<4xi32>
    %15 = tosa.add %arg1, %arg1 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
    %16 = tosa.sub %arg1, %arg1 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
    %17 = tosa.pow %arg1, %arg1 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
    %18 = tosa.bitwise_and %arg1, %arg1 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
    %19 = tosa.bitwise_or %arg1, %arg1 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
    %20 = tosa.bitwise_xor %arg1, %arg1 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
    %21 = tosa.logical_left_shift %arg1, %arg1 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
    %22 = tosa.logical_right_shift %arg1, %arg1 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
    %23 = tosa.intdiv %arg1, %arg1 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
    %24 = tosa.maximum %arg1, %arg1 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
    %25 = tosa.logical_and %arg2, %arg2 : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
    %26 = tosa.logical_or %arg2, %arg2 : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
    %27 = tosa.logical_xor %arg2, %arg2 : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
    %28 = tosa.equal %arg0, %arg3 : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xi1>
    %29 = tosa.greater %arg0, %arg3 : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xi1>
    %30 = tosa.greater_equal %arg0, %arg3 : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xi1>
    %31 = tosa.logical_not %arg2 : (tensor<4xi1>) -> tensor<4xi1>
    %32 = tosa.cast %arg0 : (tensor<4xf32>) -> tensor<4xi32>
    %33 = tosa.select %arg2, %arg0, %arg0 : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %34 = tosa.mul %arg0, %arg0, %arg4 : (tensor<4xf32>, tensor<4xf32>, tensor<1xi8>) -> tensor<4xf32>
    %35 = tosa.negate %arg0, %arg3, %arg3 : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
    %36 = tosa.minimum %arg0, %arg0 {a = unit, nan_mode = IGNORE} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %37 = tosa.arithmetic_right_shift %arg1, %arg1 {round = true} : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
    %38 = tosa.clamp %arg0 {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32} : (tensor<4xf32>) -> tensor<4xf32>
    return
  }
  func.func @quantized(%arg0: tensor<4xi8>, %arg1: tensor<256xi8>, %arg2: i32, %arg3: i8, %arg4: tensor<1xi32>, %arg5: tensor<1xi8>, %arg6: tensor<1x4x32xf32>, %arg7: tensor<1x4x32xf8E4M3FN>, %arg8: tensor<1x4x1xf8E8M0FNU>) {
    %0 = tosa.table %arg0, %arg1 : (tensor<4xi8>, tensor<256xi8>) -> tensor<4xi8>
    %1 = tosa.apply_scale %arg2, %arg2, %arg3 {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
    %2 = tosa.rescale %arg0, %arg4, %arg5, %arg5, %arg5 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
    %output_data, %output_scale = tosa.cast_to_block_scaled %arg6 {block_size = BLOCK_SIZE_32} : (tensor<1x4x32xf32>) -> (tensor<1x4x32xf8E4M3FN>, tensor<1x4x1xf8E8M0FNU>)
    %3 = tosa.cast_from_block_scaled %arg7, %arg8 {block_size = BLOCK_SIZE_32} : (tensor<1x4x32xf8E4M3FN>, tensor<1x4x1xf8E8M0FNU>) -> tensor<1x4x32xf32>
    %4 = tosa.matmul_t_block_scaled %arg7, %arg8, %arg7, %arg8 {block_size = BLOCK_SIZE_32} : (tensor<1x4x32xf8E4M3FN>, tensor<1x4x1xf8E8M0FNU>, tensor<1x4x32xf8E4M3FN>, tensor<1x4x1xf8E8M0FNU>) -> tensor<1x4x4xf32>
    return
  }
  func.func @windows(%arg0: tensor<1x4x4x1xf32>, %arg1: tensor<1x1x1x1xf32>, %arg2: tensor<1xf32>, %arg3: tensor<1x1x1x1x1xf32>, %arg4: tensor<1x4x4xf32>) {
    %0 = tosa.conv2d %arg0, %arg1, %arg2, %arg2, %arg2 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
    %1 = tosa.depthwise_conv2d %arg0, %arg1, %arg2, %arg2, %arg2 {acc_type = f32, dilation = array<i64: 1, 1>, local_bound = true, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
    %2 = tosa.transpose_conv2d %arg0, %arg1, %arg2, %arg2, %arg2 {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
    %3 = tosa.conv3d %arg3, %arg3, %arg2, %arg2, %arg2 {acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x1x1x1x1xf32>, tensor<1x1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1x1xf32>
    %4 = tosa.avg_pool2d %arg0, %arg2, %arg2 {acc_type = f32, kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
    %5 = tosa.max_pool2d %arg0 {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
    %6 = tosa.matmul %arg4, %arg4, %arg2, %arg2 : (tensor<1x4x4xf32>, tensor<1x4x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4xf32>
    %output_real, %output_imag = tosa.fft2d %arg4, %arg4 {inverse = true} : (tensor<1x4x4xf32>, tensor<1x4x4xf32>) -> (tensor<1x4x4xf32>, tensor<1x4x4xf32>)
    %output_real_0, %output_imag_1 = tosa.rfft2d %arg4 {local_bound = true} : (tensor<1x4x4xf32>) -> (tensor<1x4x3xf32>, tensor<1x4x3xf32>)
    %7 = tosa.const_shape  {values = dense<1> : tensor<4xindex>} : () -> !tosa.shape<4>
    %8 = tosa.const_shape  {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
    %9 = tosa.const_shape  {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
    %10 = tosa.resize %arg0, %7, %8, %9 {mode = BILINEAR} : (tensor<1x4x4x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x1xf32>
    return
  }
  func.func @layout(%arg0: tensor<4xf32>, %arg1: tensor<4xi1>, %arg2: tensor<1xf32>, %arg3: tensor<1x4x4xf32>, %arg4: tensor<1x4xi32>) {
    %0 = tosa.reduce_max %arg0 {axis = 0 : i32} : (tensor<4xf32>) -> tensor<1xf32>
    %1 = tosa.reduce_min %arg0 {axis = 0 : i32} : (tensor<4xf32>) -> tensor<1xf32>
    %2 = tosa.reduce_product %arg0 {axis = 0 : i32} : (tensor<4xf32>) -> tensor<1xf32>
    %3 = tosa.reduce_sum %arg0 {axis = 0 : i32} : (tensor<4xf32>) -> tensor<1xf32>
    %4 = tosa.reduce_all %arg1 {axis = 0 : i32} : (tensor<4xi1>) -> tensor<1xi1>
    %5 = tosa.reduce_any %arg1 {axis = 0 : i32} : (tensor<4xi1>) -> tensor<1xi1>
    %6 = tosa.argmax %arg0 {axis = 0 : i32, nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<i32>
    %7 = tosa.reverse %arg0 {axis = 0 : i32} : (tensor<4xf32>) -> tensor<4xf32>
    %8 = tosa.concat %arg0, %arg2 {axis = 0 : i32} : (tensor<4xf32>, tensor<1xf32>) -> tensor<5xf32>
    %9 = tosa.const_shape  {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
    %10 = tosa.const_shape  {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
    %11 = tosa.reshape %arg0, %10 : (tensor<4xf32>, !tosa.shape<2>) -> tensor<2x2xf32>
    %12 = tosa.slice %arg0, %9, %9 : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<1xf32>
    %13 = tosa.tile %arg0, %9 : (tensor<4xf32>, !tosa.shape<1>) -> tensor<4xf32>
    %14 = tosa.pad %arg0, %10, %arg2 : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<8xf32>
    %15 = tosa.transpose %arg3 {perms = array<i32: 1, 2, 0>} : (tensor<1x4x4xf32>) -> tensor<4x4x1xf32>
    %16 = tosa.gather %arg3, %arg4 : (tensor<1x4x4xf32>, tensor<1x4xi32>) -> tensor<1x4x4xf32>
    %17 = tosa.scatter %arg3, %arg4, %arg3 : (tensor<1x4x4xf32>, tensor<1x4xi32>, tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
    %18 = tosa.custom %arg0 {domain_name = "d", implementation_attrs = "", operator_name = "o"} : (tensor<4xf32>) -> tensor<4xf32>
    return
  }
  func.func @shapes(%arg0: tensor<4xf32>) {
    %0 = tosa.dim %arg0 {axis = 0 : i32} : (tensor<4xf32>) -> !tosa.shape<1>
    %1 = tosa.add_shape %0, %0 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
    %2 = tosa.sub_shape %0, %0 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
    %3 = tosa.mul_shape %0, %0 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
    %4 = tosa.max_shape %0, %0 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
    %5 = tosa.min_shape %0, %0 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
    %6 = tosa.mod_shape %0, %0 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
    %7 = tosa.div_ceil_shape %0, %0 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
    %8 = tosa.div_floor_shape %0, %0 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
    %9 = tosa.exp2_shape %0 : (!tosa.shape<1>) -> !tosa.shape<1>
    %10 = tosa.log2_ceil_shape %0 : (!tosa.shape<1>) -> !tosa.shape<1>
    %11 = tosa.log2_floor_shape %0 : (!tosa.shape<1>) -> !tosa.shape<1>
    %12 = tosa.concat_shape %0, %0 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
    %13 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %14 = tosa.slice_shape %12, %13, %13 : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
    return
  }
}
