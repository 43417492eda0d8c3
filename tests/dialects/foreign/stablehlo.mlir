module {
  func.func @elementwise(%arg0: tensor<4xf32>, %arg1: tensor<f32>, %arg2: tensor<4xi32>, %arg3: tensor<4xi1>, %arg4: tensor<4xcomplex<f32>>, %arg5: tensor<?xf32>, %arg6: tensor<i1>, %arg7: tensor<?xf32, #stablehlo.bounds<8>>) {
    %0 = stablehlo.abs %arg0 : tensor<4xf32>
    %1 = stablehlo.negate %arg0 : tensor<4xf32>
    %2 = stablehlo.sign %arg0 : tensor<4xf32>
    %3 = stablehlo.ceil %arg0 : tensor<4xf32>
    %4 = stablehlo.floor %arg0 : tensor<4xf32>
    %5 = stablehlo.round_nearest_afz %arg0 : tensor<4xf32>
    %6 = stablehlo.round_nearest_even %arg0 : tensor<4xf32>
    %7 = stablehlo.cbrt %arg0 : tensor<4xf32>
    %8 = stablehlo.cosine %arg0 : tensor<4xf32>
    %9 = stablehlo.exponential %arg0 : tensor<4xf32>
    %10 = stablehlo.exponential_minus_one %arg0 : tensor<4xf32>
    %11 = stablehlo.log %arg0 : tensor<4xf32>
    %12 = stablehlo.log_plus_one %arg0 : tensor<4xf32>
    %13 = stablehlo.logistic %arg0 : tensor<4xf32>
    %14 = stablehlo.rsqrt %arg0 : tensor<4xf32>
    %15 = stablehlo.sine %arg0 : tensor<4xf32>
    %16 = stablehlo.sqrt %arg0 : tensor<4xf32>
    %17 = stablehlo.tan %arg0 : tensor<4xf32>
    %18 = stablehlo.tanh %arg0 : tensor<4xf32>
    %19 = stablehlo.convert %arg0 : tensor<4xf32>
    %20 = stablehlo.not %arg2 : tensor<4xi32>
    %21 = stablehlo.popcnt %arg2 : tensor<4xi32>
    %22 = stablehlo.count_leading_zeros %arg2 : tensor<4xi32>
    %23 = stablehlo.add %arg0, %arg0 : tensor<4xf32>
    %24 = stablehlo.multiply %arg0, %arg0 : tensor<4xf32>
    %25 = stablehlo.maximum %arg0, %arg0 : tensor<4xf32>
    %26 = stablehlo.minimum %arg0, %arg0 : tensor<4xf32>
    %27 = stablehlo.subtract %arg0, %arg0 : tensor<4xf32>
    %28 = stablehlo.divide %arg0, %arg0 : tensor<4xf32>
    %29 = stablehlo.remainder %arg0, %arg0 : tensor<4xf32>
    %30 = stablehlo.power %arg0, %arg0 : tensor<4xf32>
    %31 = stablehlo.atan2 %arg0, %arg0 : tensor<4xf32>
    %32 = stablehlo.and %arg2, %arg2 : tensor<4xi32>
    %33 = stablehlo.or %arg2, %arg2 : tensor<4xi32>
    %34 = stablehlo.xor %arg2, %arg2 : tensor<4xi32>
    %35 = stablehlo.shift_left %arg2, %arg2 : tensor<4xi32>
    %36 = stablehlo.shift_right_arithmetic %arg2, %arg2 : tensor<4xi32>
    %37 = stablehlo.shift_right_logical %arg2, %arg2 : tensor<4xi32>
    %38 = stablehlo.abs %arg4 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
    %39 = stablehlo.real %arg4 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
    %40 = stablehlo.imag %arg4 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
    %41 = stablehlo.exponential %arg0 {result_accuracy = #stablehlo.result_accuracy<atol = 1.000000e+00, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<4xf32>
    %42 = stablehlo.add %arg0, %arg5 {note} : (tensor<4xf32>, tensor<?xf32>) -> tensor<4xf32>
    %43 = stablehlo.add %arg7, %arg5 : (tensor<?xf32, #stablehlo.bounds<8>>, tensor<?xf32>) -> tensor<?xf32>
    %44 = stablehlo.convert %arg0 : (tensor<4xf32>) -> tensor<4xi32>
    %45 = stablehlo.is_finite %arg0 : (tensor<4xf32>) -> tensor<4xi1>
    %46 = stablehlo.complex %arg0, %arg0 : tensor<4xcomplex<f32>>
    %47 = stablehlo.complex %arg0, %arg5 : (tensor<4xf32>, tensor<?xf32>) -> tensor<4xcomplex<f32>>
    %48 = stablehlo.compare LT, %arg0, %arg0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
    %49 = stablehlo.compare EQ, %arg2, %arg2, SIGNED : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
    %50 = stablehlo.select %arg3, %arg0, %arg0 : tensor<4xi1>, tensor<4xf32>
    %51 = stablehlo.select %arg6, %arg0, %arg5 : (tensor<i1>, tensor<4xf32>, tensor<?xf32>) -> tensor<4xf32>
    %52 = stablehlo.clamp %arg0, %arg0, %arg0 : tensor<4xf32>
    %53 = stablehlo.clamp %arg1, %arg0, %arg1 : (tensor<f32>, tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %54 = stablehlo.reduce_precision %arg0, format = e5m10 : tensor<4xf32>
    %55 = stablehlo.bitcast_convert %arg0 : (tensor<4xf32>) -> tensor<4xi32>
    %56 = "stablehlo.map"(%arg0, %arg0) <{dimensions = array<i64: 0>}> ({
    ^bb0(%arg8: tensor<f32>, %arg9: tensor<f32>):
      %57 = stablehlo.add %arg8, %arg9 : tensor<f32>
      stablehlo.return %57 : tensor<f32>
    }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    return
  }
  func.func @sources(%arg0: tensor<f32>, %arg1: tensor<1xi64>, %arg2: tensor<2xui64>) {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %c = stablehlo.constant {note} dense<[1, 2, 3, 4]> : tensor<4xi32>
    %0 = stablehlo.iota dim = 0 : tensor<4xi32>
    %1 = stablehlo.dynamic_iota %arg1, dim = 0 : (tensor<1xi64>) -> tensor<?xf32>
    %2 = stablehlo.replica_id : tensor<ui32>
    %3 = stablehlo.partition_id : tensor<ui32>
    %4 = stablehlo.rng %arg0, %arg0, %arg1, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<?xf32>
    %output_state, %output = stablehlo.rng_bit_generator %arg2, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
    return
  }
  func.func @shapes(%arg0: tensor<4xf32>, %arg1: tensor<f32>, %arg2: tensor<4x4xf32>, %arg3: tensor<i32>, %arg4: tensor<4xi32>, %arg5: tensor<1xi64>, %arg6: tensor<?xf32>, %arg7: tensor<1x8x8x4xf32>, %arg8: tensor<2xui64>, %arg9: tensor<4x1xi32>, %arg10: tensor<?xf32, #stablehlo.bounds<8>>) {
    %0 = stablehlo.broadcast %arg0, sizes = [4] : (tensor<4xf32>) -> tensor<4x4xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %2 = stablehlo.broadcast_in_dim %arg6, dims = [1] : (tensor<?xf32>) -> tensor<4x4xf32>
    %3 = stablehlo.dynamic_broadcast_in_dim %arg6, %arg5, dims = [0] {known_expanding_dimensions = array<i64>} : (tensor<?xf32>, tensor<1xi64>) -> tensor<?xf32>
    %4 = stablehlo.reshape %arg2 : (tensor<4x4xf32>) -> tensor<16xf32>
    %5 = stablehlo.dynamic_reshape %arg2, %arg5 : (tensor<4x4xf32>, tensor<1xi64>) -> tensor<?xf32>
    %6 = stablehlo.transpose %arg7, dims = [3, 0, 1, 2] : (tensor<1x8x8x4xf32>) -> tensor<4x1x8x8xf32>
    %7 = stablehlo.reverse %arg2, dims = [1] : tensor<4x4xf32>
    %8 = stablehlo.concatenate %arg0, %arg0, dim = 0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
    %9 = stablehlo.concatenate %arg0, %arg6, dim = 0 : (tensor<4xf32>, tensor<?xf32>) -> tensor<?xf32>
    %10 = stablehlo.pad %arg0, %arg1, low = [-1], high = [2], interior = [1] : (tensor<4xf32>, tensor<f32>) -> tensor<8xf32>
    %11 = stablehlo.dynamic_pad %arg0, %arg1, %arg5, %arg5, %arg5 : (tensor<4xf32>, tensor<f32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
    %12 = stablehlo.get_dimension_size %arg10, dim = 0 : (tensor<?xf32, #stablehlo.bounds<8>>) -> tensor<i32>
    %13 = stablehlo.set_dimension_size %arg0, %arg3, dim = 0 : (tensor<4xf32>, tensor<i32>) -> tensor<?xf32, #stablehlo.bounds<4>>
    %14 = stablehlo.slice %arg2 [0:2, 1:4:2] : (tensor<4x4xf32>) -> tensor<2x2xf32>
    %15 = stablehlo.slice %arg1 [] : (tensor<f32>) -> tensor<f32>
    %16 = stablehlo.dynamic_slice %arg2, %arg3, %arg3, sizes = [1, 2] : (tensor<4x4xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
    %17 = stablehlo.dynamic_update_slice %arg0, %arg0, %arg3 : (tensor<4xf32>, tensor<4xf32>, tensor<i32>) -> tensor<4xf32>
    %18 = stablehlo.real_dynamic_slice %arg0, %arg5, %arg5, %arg5 : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
    %19 = "stablehlo.gather"(%arg2, %arg9) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = true, slice_sizes = array<i64: 1, 4>}> : (tensor<4x4xf32>, tensor<4x1xi32>) -> tensor<4x4xf32>
    %20 = "stablehlo.dynamic_gather"(%arg2, %arg9, %arg8) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}> : (tensor<4x4xf32>, tensor<4x1xi32>, tensor<2xui64>) -> tensor<4x?xf32>
    %21 = "stablehlo.torch_index_select"(%arg2, %arg4) <{batch_dims = 0 : i64, dim = 0 : i64}> : (tensor<4x4xf32>, tensor<4xi32>) -> tensor<4x4xf32>
    %22 = "stablehlo.scatter"(%arg2, %arg9, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg11: tensor<f32>, %arg12: tensor<f32>):
      %24 = stablehlo.add %arg11, %arg12 : tensor<f32>
      stablehlo.return %24 : tensor<f32>
    }) : (tensor<4x4xf32>, tensor<4x1xi32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %23 = "stablehlo.select_and_scatter"(%arg0, %arg0, %arg1) <{window_dimensions = array<i64: 1>}> ({
    ^bb0(%arg11: tensor<f32>, %arg12: tensor<f32>):
      %24 = stablehlo.compare GT, %arg11, %arg12 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %24 : tensor<i1>
    }, {
    ^bb0(%arg11: tensor<f32>, %arg12: tensor<f32>):
      %24 = stablehlo.add %arg11, %arg12 : tensor<f32>
      stablehlo.return %24 : tensor<f32>
    }) : (tensor<4xf32>, tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    return
  }
  func.func @reductions(%arg0: tensor<4xf32>, %arg1: tensor<f32>, %arg2: tensor<4x4xf32>, %arg3: tensor<i32>, %arg4: tensor<4xi32>) {
    %0 = stablehlo.reduce(%arg2 init: %arg1) applies stablehlo.maximum across dimensions = [0] {note} : (tensor<4x4xf32>, tensor<f32>) -> tensor<4xf32>
    %1 = stablehlo.reduce(%arg2 init: %arg1) across dimensions = [0, 1] : (tensor<4x4xf32>, tensor<f32>) -> tensor<f32>
     reducer(%arg5: tensor<f32>, %arg6: tensor<f32>)  {
      %5 = stablehlo.subtract %arg5, %arg6 : tensor<f32>
      stablehlo.return %5 : tensor<f32>
    }
    %2:2 = stablehlo.reduce(%arg0 init: %arg1), (%arg4 init: %arg3) across dimensions = [0] : (tensor<4xf32>, tensor<4xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
     reducer(%arg5: tensor<f32>, %arg7: tensor<f32>) (%arg6: tensor<i32>, %arg8: tensor<i32>)  {
      stablehlo.return %arg7, %arg6 : tensor<f32>, tensor<i32>
    }
    %3 = "stablehlo.reduce_window"(%arg0, %arg1) <{padding = dense<[[1, 0]]> : tensor<1x2xi64>, window_dimensions = array<i64: 2>}> ({
    ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
      %5 = stablehlo.add %arg5, %arg6 : tensor<f32>
      stablehlo.return %5 : tensor<f32>
    }) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %4 = "stablehlo.sort"(%arg0) <{dimension = 0 : i64, is_stable = true}> ({
    ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
      %5 = stablehlo.compare GT, %arg5, %arg6 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %5 : tensor<i1>
    }) : (tensor<4xf32>) -> tensor<4xf32>
    return
  }
  func.func @algebra(%arg0: tensor<4xf32>, %arg1: tensor<4x4xf32>, %arg2: tensor<1x8x8x4xf32>, %arg3: tensor<3x3x4x4xf32>, %arg4: tensor<2x2xi64>) {
    %0 = stablehlo.dot %arg1, %arg0 : (tensor<4x4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %1 = stablehlo.dot %arg1, %arg1, precision = [DEFAULT, HIGH] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %2 = stablehlo.dot_general %arg1, %arg1, batching_dims = [0] x [1], contracting_dims = [1] x [0], precision = [DEFAULT, HIGHEST] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4xf32>
    %3 = stablehlo.dot_general %arg0, %arg0, contracting_dims = [] x [], algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4x4xf32>
    %4 = stablehlo.dot_general %arg1, %arg1, contracting_dims = [0, 1] x [1, 0], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<f32>
    %5 = stablehlo.einsum %arg1, %arg0, config = "ab,b->a" : (tensor<4x4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %6 = stablehlo.unary_einsum %arg1, config = "ab->a" : (tensor<4x4xf32>) -> tensor<4xf32>
    %7 = stablehlo.convolution(%arg2, %arg3) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x8x4xf32>, tensor<3x3x4x4xf32>) -> tensor<1x6x6x4xf32>
    %8 = stablehlo.convolution(%arg2, %arg3) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x8x4xf32>, tensor<3x3x4x4xf32>) -> tensor<1x8x8x4xf32>
    %9 = stablehlo.convolution(%arg2, %arg3) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [2, 1], pad = [[1, 0], [-1, 2]], lhs_dilate = [1, 1], rhs_dilate = [1, 2], reverse = [true, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision HIGH>]} : (tensor<1x8x8x4xf32>, tensor<3x3x4x4xf32>) -> tensor<1x4x5x4xf32>
    %10 = "stablehlo.dynamic_conv"(%arg2, %arg3, %arg4) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>, feature_group_count = 1 : i64}> : (tensor<1x8x8x4xf32>, tensor<3x3x4x4xf32>, tensor<2x2xi64>) -> tensor<1x8x8x4xf32>
    %11 = stablehlo.cholesky %arg1 : tensor<4x4xf32>
    %12 = stablehlo.cholesky %arg1, lower = true : tensor<4x4xf32>
    %13 = "stablehlo.triangular_solve"(%arg1, %arg1) <{left_side = true, lower = false, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %14 = stablehlo.fft %arg0, type = RFFT, length = [4] : (tensor<4xf32>) -> tensor<3xcomplex<f32>>
    %15 = "stablehlo.batch_norm_inference"(%arg1, %arg0, %arg0, %arg0, %arg0) <{epsilon = 5.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4x4xf32>
    %output, %batch_mean, %batch_var = "stablehlo.batch_norm_training"(%arg1, %arg0, %arg0) <{epsilon = 5.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>) -> (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>)
    %grad_operand, %grad_scale, %grad_offset = "stablehlo.batch_norm_grad"(%arg1, %arg0, %arg0, %arg0, %arg1) <{epsilon = 5.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>)
    return
  }
  func.func @control(%arg0: tensor<4xf32>, %arg1: tensor<i32>, %arg2: !stablehlo.token, %arg3: tensor<?xf32>, %arg4: tensor<i1>, %arg5: tuple<tensor<4xf32>, !stablehlo.token>) {
    %0:2 = stablehlo.while(%iterArg = %arg0, %iterArg_0 = %arg2) : tensor<4xf32>, !stablehlo.token attributes {note}
    cond {
      stablehlo.return %arg4 : tensor<i1>
    } do {
      %13 = stablehlo.while(%iterArg_1 = %iterArg) : tensor<4xf32>
      cond {
        stablehlo.return %arg4 : tensor<i1>
      } do {
        stablehlo.return %iterArg : tensor<4xf32>
      }
      stablehlo.return %13, %iterArg_0 : tensor<4xf32>, !stablehlo.token
    }
    stablehlo.while()
    cond {
      stablehlo.return %arg4 : tensor<i1>
    } do {
      stablehlo.return 
    }
    %1 = "stablehlo.if"(%arg4) ({
      stablehlo.return %arg0 : tensor<4xf32>
    }, {
      stablehlo.return %arg3 : tensor<?xf32>
    }) : (tensor<i1>) -> tensor<?xf32>
    %2 = "stablehlo.case"(%arg1) ({
      stablehlo.return %arg0 : tensor<4xf32>
    }, {
      stablehlo.return %arg0 : tensor<4xf32>
    }) : (tensor<i32>) -> tensor<4xf32>
    %3:2 = stablehlo.optimization_barrier %arg0, %arg2 : tensor<4xf32>, !stablehlo.token
    stablehlo.optimization_barrier()
    %4 = stablehlo.custom_call @"a b"(%arg0) {api_version = 4 : i32, backend_config = {n = 1 : i64}, has_side_effect = true, output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<4xf32>) -> tensor<4xf32>
    stablehlo.custom_call @ping() : () -> ()
    %5 = stablehlo.composite "my.op" %arg0 {composite_attributes = {n = 1 : i64}, decomposition = @callee, version = 2 : i32} : (tensor<4xf32>) -> tensor<4xf32>
    %6 = stablehlo.composite "my.op" %arg0 ({
      stablehlo.return 
    }, {
      stablehlo.return 
    }) {decomposition = @callee} : (tensor<4xf32>) -> tensor<4xf32>
    %7 = stablehlo.tuple %arg0, %arg2 : tuple<tensor<4xf32>, !stablehlo.token>
    %8 = stablehlo.tuple  : tuple<>
    %9 = stablehlo.get_tuple_element %arg5[1] : (tuple<tensor<4xf32>, !stablehlo.token>) -> !stablehlo.token
    %10 = stablehlo.create_token : !stablehlo.token
    %11 = stablehlo.after_all %arg2, %arg2 : !stablehlo.token
    %12 = stablehlo.after_all  : !stablehlo.token
    return
  }
  func.func @processes(%arg0: tensor<4xf32>, %arg1: tensor<4x4xf32>, %arg2: !stablehlo.token) {
    %0 = "stablehlo.all_gather"(%arg0) <{all_gather_dim = 0 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, use_global_device_ids}> : (tensor<4xf32>) -> tensor<8xf32>
    %1:2 = "stablehlo.all_reduce"(%arg0, %arg0) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %13 = stablehlo.add %arg3, %arg4 : tensor<f32>
      stablehlo.return %13 : tensor<f32>
    }) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
    %2 = "stablehlo.all_to_all"(%arg1) <{concat_dimension = 1 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, split_count = 2 : i64, split_dimension = 0 : i64}> : (tensor<4x4xf32>) -> tensor<2x8xf32>
    %3 = "stablehlo.reduce_scatter"(%arg0) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, scatter_dimension = 0 : i64}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %13 = stablehlo.add %arg3, %arg4 : tensor<f32>
      stablehlo.return %13 : tensor<f32>
    }) : (tensor<4xf32>) -> tensor<2xf32>
    %4 = "stablehlo.collective_broadcast"(%arg0) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
    %5 = "stablehlo.collective_permute"(%arg0) <{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
    %6 = "stablehlo.cross-replica-sum"(%arg0) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
    %7:2 = "stablehlo.infeed"(%arg2) <{infeed_config = "in"}> : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
    %8 = "stablehlo.outfeed"(%arg0, %arg2) <{outfeed_config = ""}> : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
    %9 = "stablehlo.send"(%arg0, %arg2) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>, is_host_transfer = true}> : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
    %10:2 = "stablehlo.recv"(%arg2) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 3>, is_host_transfer = true}> : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
    %11 = "stablehlo.async_start"(%arg0) ({
    ^bb0(%arg3: tensor<4xf32>):
      %13 = "stablehlo.collective_broadcast"(%arg3) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
      stablehlo.return %13 : tensor<4xf32>
    }) : (tensor<4xf32>) -> !stablehlo.future<tensor<4xf32>>
    %12 = "stablehlo.async_done"(%11) : (!stablehlo.future<tensor<4xf32>>) -> tensor<4xf32>
    return
  }
  func.func private @callee(tensor<4xf32>) -> tensor<4xf32>
}
