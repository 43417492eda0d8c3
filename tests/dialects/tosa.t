# What MLIR 19 printed is read exactly, verifies, and comes back as it was.
$ cat > old.mlir <<'END'
> module {
>   func.func @f(%arg0: tensor<1x4x4x1xf32>, %arg1: tensor<1x1x1x1xf32>, %arg2: tensor<1xf32>, %arg3: tensor<4xi8>, %arg4: tensor<1x4x4xf32>, %arg5: tensor<i1>, %arg6: i32, %arg7: i8) {
>     %0 = tosa.conv2d %arg0, %arg1, %arg2 {dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
>     %1 = tosa.mul %arg0, %arg2 {shift = 0 : i8} : (tensor<1x4x4x1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
>     %2 = tosa.clamp %arg2 {max_fp = 6.000000e+00 : f32, max_int = 6 : i64, min_fp = 0.000000e+00 : f32, min_int = 0 : i64} : (tensor<1xf32>) -> tensor<1xf32>
>     %3 = tosa.reshape %arg4 {new_shape = array<i64: 16>} : (tensor<1x4x4xf32>) -> tensor<16xf32>
>     %4 = "tosa.const"() <{value = dense<[1, 2, 0]> : tensor<3xi32>}> : () -> tensor<3xi32>
>     %5 = tosa.transpose %arg4, %4 : (tensor<1x4x4xf32>, tensor<3xi32>) -> tensor<4x4x1xf32>
>     %6 = tosa.rescale %arg3 {double_round = true, input_zp = 0 : i32, multiplier = array<i32: 1>, output_zp = 0 : i32, per_channel = false, scale32 = true, shift = array<i8: 30>} : (tensor<4xi8>) -> tensor<4xi8>
>     %7 = tosa.resize %arg0 {border = array<i64: 0, 0>, mode = "BILINEAR", offset = array<i64: 0, 0>, scale = array<i64: 1, 1, 1, 1>} : (tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
>     %8 = tosa.matmul %arg4, %arg4 : (tensor<1x4x4xf32>, tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
>     %9 = tosa.slice %arg3 {size = array<i64: 1>, start = array<i64: 0>} : (tensor<4xi8>) -> tensor<1xi8>
>     %10 = tosa.negate %arg3 {quantization_info = #tosa.unary_quant<input_zp = 1, output_zp = 2>} : (tensor<4xi8>) -> tensor<4xi8>
>     %11 = tosa.apply_scale %arg6, %arg6, %arg7 {double_round = true} : (i32, i32, i8) -> i32
>     %12 = tosa.maximum %arg2, %arg2 : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
>     return
>   }
> }
> END
$ irdb import old.db old.mlir --strict && irdb check old.db
ok
$ irdb export old.db | diff -B old.mlir -

# So are the strings that MLIR 21 has for modes. A yield of nothing is printed so that MLIR can read it.
$ cat > modes.mlir <<'END'
> func.func @f(%c: tensor<i1>, %x: tensor<4xf32>) {
>   %0 = tosa.maximum %x, %x {nan_mode = "IGNORE"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
>   %1 = tosa.minimum %x, %x {nan_mode = #tosa.nan_mode<IGNORE>} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
>   tosa.cond_if %c : tensor<i1> -> () {} else {}
>   return
> }
> END
$ irdb opt modes.mlir | grep 'nan_mode\|yield'
    %0 = tosa.maximum %arg1, %arg1 {nan_mode = "IGNORE"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %1 = tosa.minimum %arg1, %arg1 {nan_mode = IGNORE} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
      "tosa.yield"() : () -> ()
      "tosa.yield"() : () -> ()

# Dead operators go, but a division is not moved out of a loop.
$ cat > loop.mlir <<'END'
> func.func @f(%n: index, %x: tensor<4xi32>) {
>   scf.for %i = %n to %n step %n {
>     %sum = tosa.add %x, %x : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
>     %quotient = tosa.intdiv %x, %x : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
>     %dead = tosa.abs %x : (tensor<4xi32>) -> tensor<4xi32>
>     "test.use"(%sum, %quotient) : (tensor<4xi32>, tensor<4xi32>) -> ()
>   }
>   return
> }
> END
$ irdb import loop.db loop.mlir && irdb apply loop.db -e 'apply_dce to %root
>   %loop = structured.match ops{["scf.for"]} in %root
>   apply_licm to %loop' > /dev/null
$ irdb sql loop.db --format tsv "SELECT o.name, p.name AS parent FROM ops AS o JOIN ops AS p ON p.id = o.parent WHERE o.name GLOB 'tosa.*' ORDER BY o.pre"
name	parent
tosa.add	func.func
tosa.intdiv	scf.for

# Faults.
$ cat > try <<'END'
> echo "func.func @f(%a: tensor<4xf32>, %b: tensor<3xf32>, %m: tensor<2x3xf32>) { $1 return }" | irdb opt 2>&1 | sed -n 's/.*error: //p'
> END
$ sh try '%0 = tosa.add %a, %b : (tensor<4xf32>, tensor<3xf32>) -> tensor<4xf32>'
'tosa.add' op needs operands that broadcast to one shape: 'input1' is tensor<4xf32>, 'input2' is tensor<3xf32> [rule op_fields, op 3]
$ sh try '%0 = tosa.exp %a : (tensor<4xf32>) -> tensor<4xf16>'
'tosa.exp' op must keep the element type: 'input1' is tensor<4xf32>, 'output' is tensor<4xf16> [rule op_fields, op 3]
$ sh try '%0 = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<4xf32>) -> tensor<1xf32>'
'tosa.reduce_sum' op needs an axis that its input has: 'input' is tensor<4xf32>, 'axis' is 1 [rule op_fields, op 3]
$ sh try '%0 = tosa.transpose %m {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<2x3xf32>'
'tosa.transpose' op needs a result of the permuted shape: 'input1' is tensor<2x3xf32>, 'perms' is [1, 0], 'output' is tensor<2x3xf32> [rule op_fields, op 3]
$ sh try '%0 = tosa.clamp %a : (tensor<4xf32>) -> tensor<4xf32>'
'tosa.clamp' op requires attributes 'min_val' and 'max_val': 'min_val' is ?, 'max_val' is ?, 'min_fp' is ?, 'max_fp' is ? [rule op_fields, op 3]
