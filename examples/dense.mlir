// A dense layer: relu(input * weights + bias).
func.func @dense(%input: tensor<128x256xf32>, %weights: tensor<256x512xf32>,
                 %bias: tensor<512xf32>) -> tensor<128x512xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<128x512xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<128x512xf32>) -> tensor<128x512xf32>
  %product = linalg.matmul ins(%input, %weights : tensor<128x256xf32>, tensor<256x512xf32>)
                           outs(%zeros : tensor<128x512xf32>) -> tensor<128x512xf32>
  %biased = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%bias : tensor<512xf32>) outs(%product : tensor<128x512xf32>) {
  ^bb0(%b: f32, %x: f32):
    %sum = arith.addf %x, %b : f32
    linalg.yield %sum : f32
  } -> tensor<128x512xf32>
  %relu = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%biased : tensor<128x512xf32>) outs(%empty : tensor<128x512xf32>) {
  ^bb0(%x: f32, %unused: f32):
    %positive = arith.maximumf %x, %zero : f32
    linalg.yield %positive : f32
  } -> tensor<128x512xf32>
  return %relu : tensor<128x512xf32>
}
