#blocked = #ttg.blocked<{sizePerThread = [1, 2], threadsPerWarp = [4, 8], warpsPerCTA = [4, 1], order = [1, 0]}>
#blocked1 = #ttg.blocked<{sizePerThread = [1, 4], threadsPerWarp = [4, 8], warpsPerCTA = [4, 1], order = [1, 0]}>
#linear = #ttg.linear<{register = [], lane = [[1], [2], [4], [8], [16]], warp = [[32], [64]], block = []}>
#mma = #ttg.nvidia_mma<{versionMajor = 2, versionMinor = 0, warpsPerCTA = [2, 2], instrShape = [16, 8]}>
#shared = #ttg.swizzled_shared<{vec = 1, perPhase = 1, maxPhase = 1, order = [1, 0]}>
#shared1 = #ttg.swizzled_shared<{vec = 1, perPhase = 1, maxPhase = 1, order = [0, 1]}>
#shared2 = #ttg.nvmma_shared<{swizzlingByteWidth = 0, transposed = false, elementBitWidth = 16}>
#shared3 = #ttg.padded_shared<[32:+4] {order = [1, 0], shape = [32, 32]}>
#smem = #ttg.shared_memory
module attributes {"ttg.num-ctas" = 1 : i32, "ttg.num-warps" = 4 : i32, ttg.target = "cuda:90", "ttg.threads-per-warp" = 32 : i32} {
  tt.func public @layouts(%arg0: tensor<32x32xf16, #blocked>, %arg1: tensor<32x16xi8, #blocked>, %arg2: tensor<128xf32, #linear>) {
    %0 = ttg.convert_layout %arg0 : tensor<32x32xf16, #blocked> -> tensor<32x32xf16, #ttg.dot_op<{opIdx = 0, parent = #mma, kWidth = 2}>>
    %1 = ttg.convert_layout %arg2 : tensor<128xf32, #linear> -> tensor<128xf32, #ttg.slice<{dim = 1, parent = #blocked}>>
    %2 = ttg.fp4_to_fp %arg1 {axis = 1 : i32} : tensor<32x16xi8, #blocked> -> tensor<32x32xf16, #blocked1>
    tt.return
  }
  tt.func public @buffers(%arg0: tensor<32x32xf16, #blocked>, %arg1: tensor<32x32x!tt.ptr<f16>, #blocked>, %arg2: tensor<32x32xi1, #blocked>, %arg3: i32) {
    %0 = ttg.local_alloc : () -> !ttg.memdesc<2x32x32xf16, #shared, #smem, mutable>
    %1 = ttg.local_alloc %arg0 {alignment = 64 : i32} : (tensor<32x32xf16, #blocked>) -> !ttg.memdesc<32x32xf16, #shared, #smem>
    %2 = ttg.memdesc_index %0[%arg3] : !ttg.memdesc<2x32x32xf16, #shared, #smem, mutable> -> !ttg.memdesc<32x32xf16, #shared, #smem, mutable>
    %3 = ttg.memdesc_subslice %1[16, 0] : !ttg.memdesc<32x32xf16, #shared, #smem> -> !ttg.memdesc<16x32xf16, #shared, #smem, 32x32>
    %4 = ttg.memdesc_subslice %2[0, 16] : !ttg.memdesc<32x32xf16, #shared, #smem, mutable> -> !ttg.memdesc<32x16xf16, #shared, #smem, mutable, 32x32>
    %5 = ttg.memdesc_trans %1 {order = array<i32: 1, 0>} : !ttg.memdesc<32x32xf16, #shared, #smem> -> !ttg.memdesc<32x32xf16, #shared1, #smem>
    %6 = ttg.memdesc_reinterpret %1 : !ttg.memdesc<32x32xf16, #shared, #smem> -> !ttg.memdesc<32x32xf16, #shared2, #smem>
    %7 = ttg.memdesc_reshape %6 : !ttg.memdesc<32x32xf16, #shared2, #smem> -> !ttg.memdesc<32x32xf16, #shared2, #smem>
    %8 = ttg.local_alloc : () -> !ttg.memdesc<32x32xf16, #shared3, #smem, mutable>
    %9 = ttg.async_copy_global_to_local %arg1, %2 mask %arg2 other %arg0 cacheModifier = ca {contiguity = 2 : i32} : tensor<32x32x!tt.ptr<f16>, #blocked> -> <32x32xf16, #shared, #smem, mutable>
    %10 = ttg.async_commit_group tokens %9
    %11 = ttg.async_commit_group
    %12 = ttg.async_wait %10, %11 {num = 0 : i32}
    %13 = ttg.local_load %2 token %12 : !ttg.memdesc<32x32xf16, #shared, #smem, mutable> -> tensor<32x32xf16, #blocked>
    ttg.local_barrier
    ttg.local_store %13, %2 : tensor<32x32xf16, #blocked> -> !ttg.memdesc<32x32xf16, #shared, #smem, mutable>
    ttg.local_dealloc %0 : !ttg.memdesc<2x32x32xf16, #shared, #smem, mutable>
    %14 = ttg.global_scratch_alloc {alignment = 128 : i32, nbytes = 256 : i32} : !tt.ptr<i8>
    tt.return
  }
  tt.func public @stages(%arg0: i32, %arg1: i32) {
    %0 = ttg.predicate_stage %arg0, %arg1, %arg0 maxStage 2 stage 1 : i32 -> i1
    %1 = "ttg.mask"(%0) ({
      ttg.mask.return %arg1 : i32
    }) : (i1) -> i32
    tt.return
  }
  tt.func public @warps(%arg0: !tt.ptr<i32>, %arg1: i32) {
    %0 = ttg.warp_specialize(%arg0, %arg1) attributes {requestedRegisters = array<i32: 24, 40>}
    default {
      %1 = arith.addi %arg1, %arg1 : i32
      ttg.warp_yield %1 : i32
    }
    partition0(%arg2: !tt.ptr<i32>, %arg3: i32) num_warps(1) {
      %1 = arith.muli %arg3, %arg3 : i32
      tt.store %arg2, %1 : !tt.ptr<i32>
      ttg.warp_return
    }
    partition1(%arg2: !tt.ptr<i32>, %arg3: i32) num_warps(4) {
      ttg.warp_return
    } : (!tt.ptr<i32>, i32) -> i32
    ttg.warp_specialize()
    default {
      ttg.warp_yield
    } : () -> ()
    tt.return
  }
}

