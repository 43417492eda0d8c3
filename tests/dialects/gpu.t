# A launch calls its kernel, whose body has more arguments than its type.
$ cat > launch.mlir <<'END'
> module attributes {gpu.container_module} {
>   gpu.module @kernels {
>     gpu.func @fill(%m: memref<4xf32>) workgroup(%tile: memref<4xf32, 3>) kernel { gpu.return }
>   }
>   func.func @main(%n: index) {
>     %m = gpu.alloc () : memref<4xf32>
>     gpu.launch_func @kernels::@fill blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%m : memref<4xf32>)
>     return
>   }
> }
> END
$ irdb import k.db launch.mlir --strict && irdb check k.db
ok
$ irdb sql k.db --format tsv "SELECT * FROM calls"
op	caller	callee
7	5	3

# Attributes get the spelling that MLIR prints.
$ echo '"test.op"() {a = #gpu.loop_dim_map<map=(i)->(i),processor=block_x,bound=(i)->(i)>, b = #gpu.mask<0xf>} : () -> ()' | irdb opt | grep test.op
  "test.op"() {a = #gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>, b = #gpu.mask<15>} : () -> ()

# Faults.
$ cat > try <<'END'
> echo "func.func @f(%i: i32, %x: f32, %m: memref<4xf32>, %z: complex<f32>) { $1 return }" | irdb opt 2>&1 | sed -n 's/.*error: //p'
> END
$ sh try '%0 = gpu.alloc () : memref<?xf32>'
'gpu.alloc' op needs an operand for each dynamic size: 'dynamicSizes' is [], 'memref' is memref<?xf32> [rule op_fields, op 3]
$ sh try 'gpu.memset %m, %i : memref<4xf32>, i32'
'gpu.memset' op needs a value of the memref's element type: 'dst' is memref<4xf32>, 'value' is i32 [rule op_fields, op 3]
$ sh try '%0 = gpu.all_reduce %x {} : (f32) -> f32'
'gpu.all_reduce' op needs either an operation or a body: 'op' is ? [rule op_fields, op 3]
$ sh try '%0 = gpu.subgroup_reduce add %x cluster(size = 3) : (f32) -> f32'
'gpu.subgroup_reduce' op needs a cluster whose size and stride are powers of two: 'cluster_size' is 3, 'cluster_stride' is 1 [rule op_fields, op 3]

# MLIR 21 rotates by operands.
$ echo 'func.func @f(%i: i32) { %0:2 = gpu.rotate %i, %i, %i : i32 return }' | irdb opt | grep rotate
    %rotateResult, %valid = gpu.rotate %arg0, %arg0, %arg0 : i32

# The text of another version that fits no format is held, and printed as it was.
$ cat > other.mlir <<'END'
> func.func @f(%arg0: f32) {
>   gpu.printf "%f" %arg0 : f32
>   gpu.barrier memfence [#gpu.address_space<workgroup>]
>   return
> }
> END
$ irdb opt other.mlir 2> /dev/null | grep gpu
    gpu.printf "%f" %arg0 : f32
    gpu.barrier memfence [#gpu.address_space<workgroup>]
