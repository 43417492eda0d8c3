# What tests/dialects/foreign/ can't show: other spellings, checks, roles and rewrites.

$ body() { printf 'func.func @f(%s) {\n' "$1"; cat; printf 'return\n}\n'; }
$ ops() { body "$@" | irdb opt | sed '1,2d; /^    return/,$d; s/^    //'; }
$ fault() { echo "$2" | body "$1" | irdb opt 2>&1 | grep error; }

# Older releases kept attributes in {}, had dense lists, and printed flags as numbers.
$ ops '%m: tensor<2x3xf32>, %x: tensor<1x4x1xf32>, %s: tensor<f32>' <<'END'
> %0 = "stablehlo.transpose"(%m) <{permutation = array<i64: 1, 0>}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
> %1 = "stablehlo.transpose"(%m) {permutation = dense<[1, 0]> : tensor<2xi64>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
> %2 = stablehlo.compare  LT, %s, %s,  FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
> %3 = stablehlo.convolution(%x, %x) dim_numbers = [b,0,f]x[i,0,o]->[b,0,f], window = {reverse = [1], stride = [1]}
>   {batch_group_count = 1, feature_group_count = 1} : (tensor<1x4x1xf32>, tensor<1x4x1xf32>) -> tensor<1x1x1xf32>
> %4 = "stablehlo.dot_general"(%m, %m) <{dot_dimension_numbers = #stablehlo.dot<
>   rhs_contracting_dimensions = [1], lhs_batching_dimensions = [],
>   lhs_contracting_dimensions = [1]>}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
> %5 = stablehlo.dynamic_slice %s, , sizes = [] : (tensor<f32>) -> tensor<f32>
> END
%0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
%1 = "stablehlo.transpose"(%arg0) {permutation = dense<[1, 0]> : tensor<2xi64>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
%2 = stablehlo.compare LT, %arg2, %arg2, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
%3 = stablehlo.convolution(%arg1, %arg1) dim_numbers = [b, 0, f]x[i, 0, o]->[b, 0, f], window = {stride = [1], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x1xf32>, tensor<1x4x1xf32>) -> tensor<1x1x1xf32>
%4 = stablehlo.dot_general %arg0, %arg0, contracting_dims = [1] x [1] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
%5 = stablehlo.dynamic_slice %arg2, sizes = [] : (tensor<f32>) -> tensor<f32>

# Quantized and unranked tensors pass the checks.
$ ops '%v: tensor<2xf32>, %u: tensor<*xf32>' <<'END'
> %c = stablehlo.constant() {value = dense<1> : tensor<2xi8>} : () -> tensor<2x!quant.uniform<i8:f32, 0.5>>
> %0 = stablehlo.uniform_quantize %v : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 2.0>>
> %1 = stablehlo.add %c, %0 : (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<2x!quant.uniform<i8:f32, 2.0>>) -> tensor<2x!quant.uniform<i8:f32, 2.0>>
> %2 = stablehlo.uniform_dequantize %1 : (tensor<2x!quant.uniform<i8:f32, 2.0>>) -> tensor<2xf32>
> %3 = stablehlo.slice %u [0:2] : (tensor<*xf32>) -> tensor<*xf32>
> END
%cst = stablehlo.constant() <{value = dense<1> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 0.5>>
%0 = stablehlo.uniform_quantize %arg0 : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 2.0>>
%1 = stablehlo.add %cst, %0 : (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<2x!quant.uniform<i8:f32, 2.0>>) -> tensor<2x!quant.uniform<i8:f32, 2.0>>
%2 = stablehlo.uniform_dequantize %1 : (tensor<2x!quant.uniform<i8:f32, 2.0>>) -> tensor<2xf32>
%3 = stablehlo.slice %arg1 [0:2] : (tensor<*xf32>) -> tensor<*xf32>

# `applies` would lose the attribute of the op in the region.
$ ops '%v: tensor<2xf32>, %s: tensor<f32>' <<'END'
> %0 = stablehlo.reduce(%v init: %s) across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
> reducer(%a: tensor<f32>, %b: tensor<f32>) {
>   %1 = stablehlo.add %a, %b {note} : tensor<f32>
>   stablehlo.return %1 : tensor<f32>
> }
> END
%0 = stablehlo.reduce(%arg0 init: %arg1) across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
 reducer(%arg2: tensor<f32>, %arg3: tensor<f32>)  {
  %1 = stablehlo.add %arg2, %arg3 {note} : tensor<f32>
  stablehlo.return %1 : tensor<f32>
}

# Checks.
$ m='tensor<2x3xf32>'
$ fault "%m: $m" "%0 = stablehlo.add %m, %m : ($m, $m) -> tensor<2x3xf16>"
...'stablehlo.add' op needs compatible types for its operands and its result...
$ fault "%m: $m" "%0 = stablehlo.xor %m, %m : $m"
...'stablehlo.xor' op...a tensor of integers...
$ fault "%m: $m" "%0 = stablehlo.reshape %m : ($m) -> tensor<5xf32>"
...'stablehlo.reshape' op needs as many elements in its result as in its operand...
$ fault "%m: $m" "%0 = stablehlo.slice %m [0:2, 1:4] : ($m) -> $m"
...'stablehlo.slice' op needs ranges within its operand, with positive strides...
$ fault "%m: $m" "%0 = stablehlo.broadcast_in_dim %m, dims = [1, 0] : ($m) -> $m"
...'stablehlo.broadcast_in_dim' op needs each size of its operand to be 1 or that of the result...
$ fault "%m: $m" "%0 = stablehlo.dot_general %m, %m, contracting_dims = [1] x [0] : ($m, $m) -> $m"
...'stablehlo.dot_general' op needs batching and contracting dimensions in pairs of one size...
$ fault "%m: $m" "%0 = stablehlo.dot_general %m, %m, contracting_dims = [2] x [1] : ($m, $m) -> $m"
...'stablehlo.dot_general' op needs distinct dimensions of 'tensor<2x3xf32>'...
$ fault "%m: $m" "%0 = stablehlo.dot_general %m, %m, contracting_dims = [1] x [1] : ($m, $m) -> $m"
...'stablehlo.dot_general' op needs a result with the batch sizes and then the free ones, not 'tensor<2x3xf32>'...
$ fault "%m: $m" "%0 = stablehlo.convolution(%m, %m) dim_numbers = [b, f]x[i, o]->[b, f], window = {}
>   {batch_group_count = 1, feature_group_count = 1} : ($m, $m) -> $m"
...'stablehlo.convolution' op needs a kernel that takes the features of one group of its input...
$ fault "%m: $m, %i: tensor<5xi32>" "%0 = \"stablehlo.gather\"(%m, %i) {slice_sizes = array<i64: 1, 3>,
>   dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0],
>   start_index_map = [0], index_vector_dim = 1>} : ($m, tensor<5xi32>) -> $m"
...'stablehlo.gather' op needs a result with a slice for each index, not 'tensor<2x3xf32>'...
$ fault "%m: $m, %v: tensor<2xf32>" "%0 = chlo.broadcast_add %m, %v : ($m, tensor<2xf32>) -> $m"
...'chlo.broadcast_add' op needs each size of an operand to be 1 or that of the result...
$ fault "%m: $m" "%0:2 = chlo.top_k(%m, k = 4) : $m -> (tensor<2x4xf32>, tensor<2x4xi32>)"
...'chlo.top_k' op needs a last dimension with at least k elements...

# A while is a loop, and rewrites need no tool. A random number stays, and so does an op on dynamic
# sizes that the loop might never have reached.
$ cat > loop.mlir <<'END'
> func.func @f(%x: tensor<f32>, %d: tensor<?xf32>, %shape: tensor<0xi64>) -> tensor<f32> {
>   %0:2 = stablehlo.while(%i = %x, %j = %d) : tensor<f32>, tensor<?xf32>
>   cond {
>     %more = stablehlo.compare LT, %i, %x : (tensor<f32>, tensor<f32>) -> tensor<i1>
>     stablehlo.return %more : tensor<i1>
>   } do {
>     %a = stablehlo.multiply %x, %x : tensor<f32>
>     %b = stablehlo.multiply %x, %x : tensor<f32>
>     %dead = chlo.erf %i : tensor<f32> -> tensor<f32>
>     %noise = stablehlo.rng %a, %b, %shape, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<0xi64>) -> tensor<f32>
>     %next = stablehlo.add %i, %b : tensor<f32>
>     %twice = stablehlo.add %d, %d : tensor<?xf32>
>     stablehlo.return %next, %twice : tensor<f32>, tensor<?xf32>
>   }
>   return %0#0 : tensor<f32>
> }
> END
$ irdb import loop.db loop.mlir
...
$ irdb sql loop.db --format csv 'SELECT a.idx, init.idx AS init, argument.idx AS argument,
>   o.name AS yielded, result.idx AS result
> FROM loop_iter_args AS a
> JOIN "values" AS init ON init.id = a.init
> JOIN "values" AS argument ON argument.id = a.iter_arg
> JOIN "values" AS result ON result.id = a.result
> JOIN "values" AS yielded ON yielded.id = a.yielded
> JOIN ops AS o ON o.id = yielded.op'
idx,init,argument,yielded,result
0,0,0,stablehlo.add,0
1,1,1,stablehlo.add,1
$ irdb apply loop.db -e 'apply_cse to %root
>   apply_dce to %root
>   %loops = structured.match ops{["stablehlo.while"]} in %root
>   apply_licm to %loops'
...
$ irdb export loop.db --op @f
func.func @f(%arg0: tensor<f32>, %arg1: tensor<?xf32>, %arg2: tensor<0xi64>) -> tensor<f32> {
  %0 = stablehlo.multiply %arg0, %arg0 : tensor<f32>
  %1:2 = stablehlo.while(%iterArg = %arg0, %iterArg_0 = %arg1) : tensor<f32>, tensor<?xf32>
  cond {
    %2 = stablehlo.compare LT, %iterArg, %arg0 : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %2 : tensor<i1>
  } do {
    %2 = stablehlo.rng %0, %0, %arg2, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<0xi64>) -> tensor<f32>
    %3 = stablehlo.add %iterArg, %0 : tensor<f32>
    %4 = stablehlo.add %arg1, %arg1 : tensor<?xf32>
    stablehlo.return %3, %4 : tensor<f32>, tensor<?xf32>
  }
  return %1#0 : tensor<f32>
}
