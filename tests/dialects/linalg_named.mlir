#map = affine_map<(d0, d1, d2) -> (d2, d0)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map3 = affine_map<(d0, d1) -> (d1)>
#map4 = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @products(%arg0: tensor<?x?x?xf32>, %arg1: tensor<?x?xf32>, %arg2: tensor<?x?x?x?x?xf32>, %arg3: tensor<?xf32>, %arg4: tensor<f32>, %arg5: tensor<?x?x?x?xf32>, %arg6: tensor<?x?x?xi8>, %arg7: i32, %arg8: tensor<?x?x?xi32>, %arg9: tensor<?x?xi8>, %arg10: tensor<?x?xi32>) {
    %0 = linalg.batch_matvec ins(%arg0, %arg1 : tensor<?x?x?xf32>, tensor<?x?xf32>) outs(%arg1 : tensor<?x?xf32>) -> tensor<?x?xf32>
    %1 = linalg.batch_mmt4d ins(%arg2, %arg2 : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>) outs(%arg2 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
    %2 = linalg.batch_vecmat ins(%arg1, %arg0 : tensor<?x?xf32>, tensor<?x?x?xf32>) outs(%arg1 : tensor<?x?xf32>) -> tensor<?x?xf32>
    %3 = linalg.dot ins(%arg3, %arg3 : tensor<?xf32>, tensor<?xf32>) outs(%arg4 : tensor<f32>) -> tensor<f32>
    %4 = linalg.matvec ins(%arg1, %arg3 : tensor<?x?xf32>, tensor<?xf32>) outs(%arg3 : tensor<?xf32>) -> tensor<?xf32>
    %5 = linalg.mmt4d ins(%arg5, %arg5 : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%arg5 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
    %6 = linalg.quantized_batch_matmul ins(%arg6, %arg6, %arg7, %arg7 : tensor<?x?x?xi8>, tensor<?x?x?xi8>, i32, i32) outs(%arg8 : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
    %7 = linalg.quantized_matmul ins(%arg9, %arg9, %arg7, %arg7 : tensor<?x?xi8>, tensor<?x?xi8>, i32, i32) outs(%arg10 : tensor<?x?xi32>) -> tensor<?x?xi32>
    %8 = linalg.vecmat ins(%arg3, %arg1 : tensor<?xf32>, tensor<?x?xf32>) outs(%arg3 : tensor<?xf32>) -> tensor<?xf32>
    return
  }
  func.func @conv(%arg0: tensor<?xf32>, %arg1: tensor<?x?x?xf32>, %arg2: tensor<?x?xf32>, %arg3: tensor<?x?x?x?xf32>, %arg4: tensor<?x?x?x?xi8>, %arg5: i32, %arg6: tensor<?x?x?x?xi32>, %arg7: tensor<?x?x?x?x?xf32>, %arg8: tensor<?x?x?x?x?xi8>, %arg9: tensor<?x?x?x?x?xi32>) {
    %0 = linalg.conv_1d ins(%arg0, %arg0 : tensor<?xf32>, tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %1 = linalg.conv_1d_ncw_fcw ins(%arg1, %arg1 : tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%arg1 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
    %2 = linalg.conv_1d_nwc_wcf {dilations = dense<5> : vector<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg1, %arg1 : tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%arg1 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
    %3 = linalg.conv_2d ins(%arg2, %arg2 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%arg2 : tensor<?x?xf32>) -> tensor<?x?xf32>
    %4 = linalg.conv_2d_nchw_fchw {dilations = dense<[5, 1]> : vector<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg3, %arg3 : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%arg3 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
    %5 = linalg.conv_2d_nchw_fchw_q ins(%arg4, %arg4, %arg5, %arg5 : tensor<?x?x?x?xi8>, tensor<?x?x?x?xi8>, i32, i32) outs(%arg6 : tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32>
    %6 = linalg.conv_2d_ngchw_fgchw {dilations = dense<[5, 1]> : vector<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg7, %arg7 : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>) outs(%arg7 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
    %7 = linalg.conv_2d_ngchw_gfchw {dilations = dense<[5, 1]> : vector<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg7, %arg7 : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>) outs(%arg7 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
    %8 = linalg.conv_2d_ngchw_gfchw_q {dilations = dense<[5, 1]> : vector<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg8, %arg8, %arg5, %arg5 : tensor<?x?x?x?x?xi8>, tensor<?x?x?x?x?xi8>, i32, i32) outs(%arg9 : tensor<?x?x?x?x?xi32>) -> tensor<?x?x?x?x?xi32>
    %9 = linalg.conv_2d_nhwc_fhwc ins(%arg3, %arg3 : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%arg3 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
    %10 = linalg.conv_2d_nhwc_fhwc_q {dilations = dense<[5, 1]> : vector<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg4, %arg4, %arg5, %arg5 : tensor<?x?x?x?xi8>, tensor<?x?x?x?xi8>, i32, i32) outs(%arg6 : tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32>
    %11 = linalg.conv_2d_nhwc_hwcf {dilations = dense<[5, 1]> : vector<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg3, %arg3 : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%arg3 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
    %12 = linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[5, 1]> : vector<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg4, %arg4, %arg5, %arg5 : tensor<?x?x?x?xi8>, tensor<?x?x?x?xi8>, i32, i32) outs(%arg6 : tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32>
    %13 = linalg.conv_2d_nhwgc_gfhwc ins(%arg7, %arg7 : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>) outs(%arg7 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
    %14 = linalg.conv_2d_nhwgc_gfhwc_q {dilations = dense<[5, 1]> : vector<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg8, %arg8, %arg5, %arg5 : tensor<?x?x?x?x?xi8>, tensor<?x?x?x?x?xi8>, i32, i32) outs(%arg9 : tensor<?x?x?x?x?xi32>) -> tensor<?x?x?x?x?xi32>
    %15 = linalg.conv_3d ins(%arg1, %arg1 : tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%arg1 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
    %16 = linalg.conv_3d_ncdhw_fcdhw {dilations = dense<[5, 1, 7]> : vector<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%arg7, %arg7 : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>) outs(%arg7 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
    %17 = linalg.conv_3d_ndhwc_dhwcf ins(%arg7, %arg7 : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>) outs(%arg7 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
    %18 = linalg.conv_3d_ndhwc_dhwcf_q {dilations = dense<[5, 1, 7]> : vector<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%arg8, %arg8, %arg5, %arg5 : tensor<?x?x?x?x?xi8>, tensor<?x?x?x?x?xi8>, i32, i32) outs(%arg9 : tensor<?x?x?x?x?xi32>) -> tensor<?x?x?x?x?xi32>
    return
  }
  func.func @depthwise(%arg0: tensor<?x?x?xf32>, %arg1: tensor<?x?xf32>, %arg2: tensor<?x?x?x?xf32>, %arg3: tensor<?x?x?x?xi8>, %arg4: tensor<?x?x?xi8>, %arg5: i32, %arg6: tensor<?x?x?x?xi32>, %arg7: tensor<?x?x?x?x?xf32>, %arg8: tensor<?x?x?x?x?xi32>, %arg9: tensor<?x?x?x?x?x?xf32>) {
    %0 = linalg.depthwise_conv_1d_ncw_cw {dilations = dense<5> : vector<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<?x?x?xf32>, tensor<?x?xf32>) outs(%arg0 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
    %1 = linalg.depthwise_conv_1d_nwc_wc {dilations = dense<5> : vector<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<?x?x?xf32>, tensor<?x?xf32>) outs(%arg0 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
    %2 = linalg.depthwise_conv_1d_nwc_wcm ins(%arg0, %arg0 : tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%arg2 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
    %3 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[5, 1]> : vector<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg2, %arg0 : tensor<?x?x?x?xf32>, tensor<?x?x?xf32>) outs(%arg2 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
    %4 = linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<[5, 1]> : vector<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg2, %arg0 : tensor<?x?x?x?xf32>, tensor<?x?x?xf32>) outs(%arg2 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
    %5 = linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[5, 1]> : vector<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg3, %arg4, %arg5, %arg5 : tensor<?x?x?x?xi8>, tensor<?x?x?xi8>, i32, i32) outs(%arg6 : tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32>
    %6 = linalg.depthwise_conv_2d_nhwc_hwcm ins(%arg2, %arg2 : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%arg7 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
    %7 = linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<[5, 1]> : vector<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg3, %arg3, %arg5, %arg5 : tensor<?x?x?x?xi8>, tensor<?x?x?x?xi8>, i32, i32) outs(%arg8 : tensor<?x?x?x?x?xi32>) -> tensor<?x?x?x?x?xi32>
    %8 = linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[5, 1, 7]> : vector<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%arg7, %arg2 : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%arg7 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
    %9 = linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = dense<[5, 1, 7]> : vector<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%arg7, %arg2 : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%arg7 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
    %10 = linalg.depthwise_conv_3d_ndhwc_dhwcm ins(%arg7, %arg7 : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>) outs(%arg9 : tensor<?x?x?x?x?x?xf32>) -> tensor<?x?x?x?x?x?xf32>
    return
  }
  func.func @pooling(%arg0: tensor<?x?x?x?xf32>, %arg1: tensor<?x?xf32>, %arg2: tensor<?x?x?xf32>, %arg3: tensor<?xf32>, %arg4: tensor<?x?x?x?x?xf32>, %arg5: tensor<?x?x?x?xi8>, %arg6: tensor<?x?xi8>, %arg7: tensor<?x?x?x?xi32>, %arg8: tensor<?x?x?xi8>, %arg9: tensor<?xi8>, %arg10: tensor<?x?x?xi32>) {
    %0 = linalg.pooling_nchw_max {dilations = dense<[5, 1]> : vector<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<?x?x?x?xf32>, tensor<?x?xf32>) outs(%arg0 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
    %1 = linalg.pooling_nchw_sum {dilations = dense<[5, 1]> : vector<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<?x?x?x?xf32>, tensor<?x?xf32>) outs(%arg0 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
    %2 = linalg.pooling_ncw_max {dilations = dense<5> : vector<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg2, %arg3 : tensor<?x?x?xf32>, tensor<?xf32>) outs(%arg2 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
    %3 = linalg.pooling_ncw_sum ins(%arg2, %arg3 : tensor<?x?x?xf32>, tensor<?xf32>) outs(%arg2 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
    %4 = linalg.pooling_ndhwc_max {dilations = dense<[5, 1, 7]> : vector<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%arg4, %arg2 : tensor<?x?x?x?x?xf32>, tensor<?x?x?xf32>) outs(%arg4 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
    %5 = linalg.pooling_ndhwc_min {dilations = dense<[5, 1, 7]> : vector<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%arg4, %arg2 : tensor<?x?x?x?x?xf32>, tensor<?x?x?xf32>) outs(%arg4 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
    %6 = linalg.pooling_ndhwc_sum {dilations = dense<[5, 1, 7]> : vector<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>} ins(%arg4, %arg2 : tensor<?x?x?x?x?xf32>, tensor<?x?x?xf32>) outs(%arg4 : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
    %7 = linalg.pooling_nhwc_max ins(%arg0, %arg1 : tensor<?x?x?x?xf32>, tensor<?x?xf32>) outs(%arg0 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
    %8 = linalg.pooling_nhwc_max_unsigned {dilations = dense<[5, 1]> : vector<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg5, %arg6 : tensor<?x?x?x?xi8>, tensor<?x?xi8>) outs(%arg7 : tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32>
    %9 = linalg.pooling_nhwc_min {dilations = dense<[5, 1]> : vector<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<?x?x?x?xf32>, tensor<?x?xf32>) outs(%arg0 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
    %10 = linalg.pooling_nhwc_min_unsigned {dilations = dense<[5, 1]> : vector<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>} ins(%arg5, %arg6 : tensor<?x?x?x?xi8>, tensor<?x?xi8>) outs(%arg7 : tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32>
    %11 = linalg.pooling_nhwc_sum ins(%arg0, %arg1 : tensor<?x?x?x?xf32>, tensor<?x?xf32>) outs(%arg0 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
    %12 = linalg.pooling_nwc_max {dilations = dense<5> : vector<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg2, %arg3 : tensor<?x?x?xf32>, tensor<?xf32>) outs(%arg2 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
    %13 = linalg.pooling_nwc_max_unsigned {dilations = dense<5> : vector<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg8, %arg9 : tensor<?x?x?xi8>, tensor<?xi8>) outs(%arg10 : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
    %14 = linalg.pooling_nwc_min {dilations = dense<5> : vector<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg2, %arg3 : tensor<?x?x?xf32>, tensor<?xf32>) outs(%arg2 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
    %15 = linalg.pooling_nwc_min_unsigned ins(%arg8, %arg9 : tensor<?x?x?xi8>, tensor<?xi8>) outs(%arg10 : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
    %16 = linalg.pooling_nwc_sum {dilations = dense<5> : vector<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg2, %arg3 : tensor<?x?x?xf32>, tensor<?xf32>) outs(%arg2 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
    return
  }
  func.func @unary(%arg0: tensor<?xf32>) {
    %0 = linalg.exp ins(%arg0 : tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %1 = linalg.log ins(%arg0 : tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %2 = linalg.abs ins(%arg0 : tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %3 = linalg.ceil ins(%arg0 : tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %4 = linalg.floor ins(%arg0 : tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %5 = linalg.negf ins(%arg0 : tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %6 = linalg.reciprocal ins(%arg0 : tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %7 = linalg.round ins(%arg0 : tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %8 = linalg.sqrt ins(%arg0 : tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %9 = linalg.rsqrt ins(%arg0 : tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %10 = linalg.square ins(%arg0 : tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %11 = linalg.tanh ins(%arg0 : tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %12 = linalg.erf ins(%arg0 : tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    return
  }
  func.func @binary(%arg0: tensor<?xf32>, %arg1: tensor<?xi32>, %arg2: tensor<?xi1>, %arg3: tensor<?xcomplex<f32>>) {
    %0 = linalg.add ins(%arg0, %arg0 : tensor<?xf32>, tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %1 = linalg.sub ins(%arg0, %arg0 : tensor<?xf32>, tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %2 = linalg.mul ins(%arg0, %arg0 : tensor<?xf32>, tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %3 = linalg.div ins(%arg0, %arg0 : tensor<?xf32>, tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %4 = linalg.max ins(%arg0, %arg0 : tensor<?xf32>, tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %5 = linalg.min ins(%arg0, %arg0 : tensor<?xf32>, tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %6 = linalg.powf ins(%arg0, %arg0 : tensor<?xf32>, tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %7 = linalg.add ins(%arg1, %arg1 : tensor<?xi32>, tensor<?xi32>) outs(%arg1 : tensor<?xi32>) -> tensor<?xi32>
    %8 = linalg.sub ins(%arg1, %arg1 : tensor<?xi32>, tensor<?xi32>) outs(%arg1 : tensor<?xi32>) -> tensor<?xi32>
    %9 = linalg.mul ins(%arg1, %arg1 : tensor<?xi32>, tensor<?xi32>) outs(%arg1 : tensor<?xi32>) -> tensor<?xi32>
    %10 = linalg.div ins(%arg1, %arg1 : tensor<?xi32>, tensor<?xi32>) outs(%arg1 : tensor<?xi32>) -> tensor<?xi32>
    %11 = linalg.div_unsigned ins(%arg1, %arg1 : tensor<?xi32>, tensor<?xi32>) outs(%arg1 : tensor<?xi32>) -> tensor<?xi32>
    %12 = linalg.max ins(%arg1, %arg1 : tensor<?xi32>, tensor<?xi32>) outs(%arg1 : tensor<?xi32>) -> tensor<?xi32>
    %13 = linalg.min ins(%arg1, %arg1 : tensor<?xi32>, tensor<?xi32>) outs(%arg1 : tensor<?xi32>) -> tensor<?xi32>
    %14 = linalg.add ins(%arg2, %arg2 : tensor<?xi1>, tensor<?xi1>) outs(%arg2 : tensor<?xi1>) -> tensor<?xi1>
    %15 = linalg.mul ins(%arg2, %arg2 : tensor<?xi1>, tensor<?xi1>) outs(%arg2 : tensor<?xi1>) -> tensor<?xi1>
    %16 = linalg.max ins(%arg2, %arg2 : tensor<?xi1>, tensor<?xi1>) outs(%arg2 : tensor<?xi1>) -> tensor<?xi1>
    %17 = linalg.min ins(%arg2, %arg2 : tensor<?xi1>, tensor<?xi1>) outs(%arg2 : tensor<?xi1>) -> tensor<?xi1>
    %18 = linalg.add ins(%arg3, %arg3 : tensor<?xcomplex<f32>>, tensor<?xcomplex<f32>>) outs(%arg3 : tensor<?xcomplex<f32>>) -> tensor<?xcomplex<f32>>
    %19 = linalg.sub ins(%arg3, %arg3 : tensor<?xcomplex<f32>>, tensor<?xcomplex<f32>>) outs(%arg3 : tensor<?xcomplex<f32>>) -> tensor<?xcomplex<f32>>
    %20 = linalg.mul ins(%arg3, %arg3 : tensor<?xcomplex<f32>>, tensor<?xcomplex<f32>>) outs(%arg3 : tensor<?xcomplex<f32>>) -> tensor<?xcomplex<f32>>
    %21 = linalg.div ins(%arg3, %arg3 : tensor<?xcomplex<f32>>, tensor<?xcomplex<f32>>) outs(%arg3 : tensor<?xcomplex<f32>>) -> tensor<?xcomplex<f32>>
    %22 = linalg.select ins(%arg2, %arg0, %arg0 : tensor<?xi1>, tensor<?xf32>, tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    return
  }
  func.func @casts(%arg0: memref<?xf32>, %arg1: memref<?xi1>, %arg2: memref<?xi32>, %arg3: memref<?xi8>, %arg4: memref<?xindex>, %arg5: memref<?xf16>, %arg6: memref<?xcomplex<f32>>, %arg7: memref<?xcomplex<f64>>) {
    linalg.copy ins(%arg0 : memref<?xf32>) outs(%arg0 : memref<?xf32>)
    linalg.copy ins(%arg1 : memref<?xi1>) outs(%arg2 : memref<?xi32>)
    linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg1 : memref<?xi1>) outs(%arg2 : memref<?xi32>)
    linalg.copy ins(%arg2 : memref<?xi32>) outs(%arg3 : memref<?xi8>)
    linalg.copy ins(%arg2 : memref<?xi32>) outs(%arg0 : memref<?xf32>)
    linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg2 : memref<?xi32>) outs(%arg0 : memref<?xf32>)
    linalg.copy ins(%arg0 : memref<?xf32>) outs(%arg2 : memref<?xi32>)
    linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0 : memref<?xf32>) outs(%arg2 : memref<?xi32>)
    linalg.copy ins(%arg4 : memref<?xindex>) outs(%arg2 : memref<?xi32>)
    linalg.copy ins(%arg5 : memref<?xf16>) outs(%arg0 : memref<?xf32>)
    linalg.copy ins(%arg0 : memref<?xf32>) outs(%arg5 : memref<?xf16>)
    linalg.copy ins(%arg5 : memref<?xf16>) outs(%arg6 : memref<?xcomplex<f32>>)
    linalg.copy ins(%arg2 : memref<?xi32>) outs(%arg6 : memref<?xcomplex<f32>>)
    linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg2 : memref<?xi32>) outs(%arg6 : memref<?xcomplex<f32>>)
    linalg.copy ins(%arg7 : memref<?xcomplex<f64>>) outs(%arg6 : memref<?xcomplex<f32>>)
    return
  }
  func.func @fills(%arg0: f32, %arg1: tensor<?xf32>, %arg2: index, %arg3: memref<?xindex>, %arg4: f64, %arg5: i32, %arg6: tensor<?x?xf32>) {
    %0 = linalg.fill {note} ins(%arg0 : f32) outs(%arg1 : tensor<?xf32>) -> tensor<?xf32>
    linalg.fill ins(%arg2 : index) outs(%arg3 : memref<?xindex>)
    %1 = linalg.fill_rng_2d ins(%arg4, %arg4, %arg5 : f64, f64, i32) outs(%arg6 : tensor<?x?xf32>) -> tensor<?x?xf32>
    return
  }
  func.func @matmuls(%arg0: tensor<?x?xi8>, %arg1: tensor<?x?xi32>, %arg2: tensor<?x?x?xi8>, %arg3: tensor<?x?x?xi32>, %arg4: tensor<?x?xf16>, %arg5: tensor<?x?xf32>, %arg6: tensor<?x?xi1>) {
    %0 = linalg.matmul ins(%arg0, %arg0 : tensor<?x?xi8>, tensor<?x?xi8>) outs(%arg1 : tensor<?x?xi32>) -> tensor<?x?xi32>
    %1 = linalg.matmul indexing_maps = [#map, #map1, #map2] {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0, %arg0 : tensor<?x?xi8>, tensor<?x?xi8>) outs(%arg1 : tensor<?x?xi32>) -> tensor<?x?xi32>
    %2 = linalg.batch_matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%arg2, %arg2 : tensor<?x?x?xi8>, tensor<?x?x?xi8>) outs(%arg3 : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
    %3 = linalg.batch_reduce_matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%arg2, %arg2 : tensor<?x?x?xi8>, tensor<?x?x?xi8>) outs(%arg1 : tensor<?x?xi32>) -> tensor<?x?xi32>
    %4 = linalg.contract indexing_maps = [#map, #map1, #map2] {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0, %arg0 : tensor<?x?xi8>, tensor<?x?xi8>) outs(%arg1 : tensor<?x?xi32>) -> tensor<?x?xi32>
    %5 = linalg.matmul ins(%arg4, %arg4 : tensor<?x?xf16>, tensor<?x?xf16>) outs(%arg5 : tensor<?x?xf32>) -> tensor<?x?xf32>
    %6 = linalg.matmul ins(%arg6, %arg6 : tensor<?x?xi1>, tensor<?x?xi1>) outs(%arg6 : tensor<?x?xi1>) -> tensor<?x?xi1>
    return
  }
  func.func @elementwise(%arg0: tensor<?xf32>, %arg1: tensor<?xi32>, %arg2: tensor<?xi1>, %arg3: tensor<?x?xf32>) {
    %0 = linalg.elementwise kind=#linalg.elementwise_kind<square> ins(%arg0 : tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %1 = linalg.elementwise kind=#linalg.elementwise_kind<max_unsigned> {note} ins(%arg1, %arg1 : tensor<?xi32>, tensor<?xi32>) outs(%arg1 : tensor<?xi32>) -> tensor<?xi32>
    %2 = linalg.elementwise kind=#linalg.elementwise_kind<select> ins(%arg2, %arg0, %arg0 : tensor<?xi1>, tensor<?xf32>, tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
    %3 = linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [#map3, #map4] ins(%arg0 : tensor<?xf32>) outs(%arg3 : tensor<?x?xf32>) -> tensor<?x?xf32>
    return
  }
}
