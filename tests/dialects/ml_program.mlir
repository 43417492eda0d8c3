module {
  ml_program.global private mutable @count : tensor<i64>
  ml_program.global public @weights(dense<1.000000e+00> : tensor<4xf32>) : tensor<4xf32>
  func.func @f() {
    %count = ml_program.global_load @count : tensor<i64>
    %weights = ml_program.global_load_const @weights : tensor<4xf32>
    ml_program.global_store @count = %count : tensor<i64>
    return
  }
}
