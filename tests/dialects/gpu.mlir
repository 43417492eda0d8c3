module attributes {gpu.container_module} {
  gpu.module @m<#gpu.select_object<1 : i64>> [#nvvm.target] attributes {a} {
    gpu.func @k(%arg0: f32 {x.a}) workgroup(%arg1 : memref<4xf32, 3> {x.b}, %arg2 : memref<4xf32, 3>) private(%arg3 : memref<4xf32, 5>) kernel attributes {a, known_block_size = array<i32: 1, 2, 3>} {
      %thread_id_x = gpu.thread_id  x upper_bound 4
      %0 = gpu.lane_id
      %1 = gpu.subgroup_id : index
      %cluster_dim_blocks_y = gpu.cluster_dim_blocks  y
      %2 = gpu.all_reduce  %arg0 {
      ^bb0(%arg4: f32, %arg5: f32):
        gpu.yield %arg4 : f32
      } : (f32) -> f32
      %3 = gpu.all_reduce  add %arg0 uniform {
      } : (f32) -> f32
      %4 = gpu.subgroup_reduce  add %arg0 cluster(size = 4, stride = 2) : (f32) -> f32
      %rotateResult, %valid = gpu.rotate %arg0, 1, 4 : f32
      %5 = gpu.subgroup_broadcast %arg0,  first_active_lane : f32
      gpu.printf "a"
      gpu.printf "a", %arg0 : f32
      %6 = gpu.warp_execute_on_lane_0(%0)[32] args(%arg0 : f32) -> (f32) {
      ^bb0(%arg4: f32):
        gpu.yield %arg4 : f32
      } {a}
      gpu.warp_execute_on_lane_0(%0)[32] {
      }
      %block_dim_z = gpu.block_dim  z
      %block_id_z = gpu.block_id  z
      %cluster_block_id_z = gpu.cluster_block_id  z
      %cluster_dim_z = gpu.cluster_dim  z
      %cluster_id_z = gpu.cluster_id  z
      %global_id_z = gpu.global_id  z
      %grid_dim_z = gpu.grid_dim  z
      %7 = gpu.num_subgroups upper_bound 8 : index
      %8 = gpu.subgroup_size : index
      %c1_i32 = arith.constant 1 : i32
      %shuffleResult, %valid_0 = gpu.shuffle  xor %arg0, %c1_i32, %c1_i32 : f32
      %9 = gpu.subgroup_broadcast %arg0,  specific_lane %c1_i32 : f32
      %10 = gpu.subgroup_reduce  mul %arg0 uniform : (f32) -> f32
      %11 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      gpu.barrier
      gpu.return
    }
    gpu.func @matrices(%arg0: memref<16x16xf16>, %arg1: index, %arg2: f16) {
      %0 = gpu.subgroup_mma_load_matrix %arg0[%arg1, %arg1] {leadDimension = 16 : index, transpose} : memref<16x16xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">
      %1 = gpu.subgroup_mma_constant_matrix %arg2 : !gpu.mma_matrix<16x16xf16, "BOp">
      %2 = gpu.subgroup_mma_constant_matrix %arg2 : !gpu.mma_matrix<16x16xf16, "COp">
      %3 = gpu.subgroup_mma_compute %0, %1, %2 {a_transpose} : !gpu.mma_matrix<16x16xf16, "AOp">, !gpu.mma_matrix<16x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf16, "COp">
      %4 = gpu.subgroup_mma_elementwise  addf %2, %3 : (!gpu.mma_matrix<16x16xf16, "COp">, !gpu.mma_matrix<16x16xf16, "COp">) -> !gpu.mma_matrix<16x16xf16, "COp">
      %5 = gpu.subgroup_mma_extract_thread_local %4[%arg1] : !gpu.mma_matrix<16x16xf16, "COp"> -> f16
      %6 = gpu.subgroup_mma_insert_thread_local %5, %4[%arg1] : f16, !gpu.mma_matrix<16x16xf16, "COp"> -> !gpu.mma_matrix<16x16xf16, "COp">
      gpu.subgroup_mma_store_matrix %6, %arg0[%arg1, %arg1] {leadDimension = 16 : index} : !gpu.mma_matrix<16x16xf16, "COp">, memref<16x16xf16>
      gpu.return
    }
    gpu.func @g() -> f32 {
      %cst = arith.constant 1.000000e+00 : f32
      gpu.return %cst : f32
    }
  }
  gpu.binary @b  [#gpu.object<#nvvm.target, bin = "a">]
  gpu.binary @b2 <#gpu.select_object<0 : i64>> {a} [#gpu.object<#nvvm.target, "a">]
  func.func @f(%arg0: index, %arg1: i32, %arg2: f32, %arg3: i64, %arg4: memref<4xf32>) {
    %0 = gpu.wait async
    gpu.wait [%0]
    gpu.wait 
    %1 = gpu.launch async [%0] clusters(%arg17, %arg18, %arg19) in (%arg20 = %arg0, %arg21 = %arg0, %arg22 = %arg0) blocks(%arg5, %arg6, %arg7) in (%arg11 = %arg0, %arg12 = %arg0, %arg13 = %arg0) threads(%arg8, %arg9, %arg10) in (%arg14 = %arg0, %arg15 = %arg0, %arg16 = %arg0) dynamic_shared_memory_size %arg1 module(@x) function(@y) workgroup(%arg23 : memref<4xf32, 3>) private(%arg24 : memref<4xf32, 5>) {
      gpu.terminator
    } {a}
    gpu.launch blocks(%arg5, %arg6, %arg7) in (%arg11 = %arg0, %arg12 = %arg0, %arg13 = %arg0) threads(%arg8, %arg9, %arg10) in (%arg14 = %arg0, %arg15 = %arg0, %arg16 = %arg0) {
      gpu.terminator
    }
    gpu.launch_func  @m::@k blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  args(%arg2 : f32)
    gpu.launch_func <%arg3 : i64> @b::@k clusters in (%arg3, %arg3, %arg3) blocks in (%arg3, %arg3, %arg3) threads in (%arg3, %arg3, %arg3) : i64 dynamic_shared_memory_size %arg1 
    %memref = gpu.alloc  host_shared () : memref<4xf32>
    %memref_0, %asyncToken = gpu.alloc async [%0] (%arg0) : memref<?xf32>
    %spMat, %asyncToken_1 = gpu.create_2to4_spmat async [%0]{ PRUNE_AND_CHECK} %arg0, %arg0, %arg4 : memref<4xf32>
    %dnTensor, %asyncToken_2 = gpu.create_dn_tensor async [%0] %arg4, %arg0 : index into memref<4xf32>
    %bufferSz, %asyncToken_3 = gpu.spmv_buffer_size async [%0] %spMat{ TRANSPOSE}, %dnTensor, %dnTensor into f32
    %bufferSz_4 = gpu.spmv_buffer_size  %spMat, %dnTensor, %dnTensor into f32
    %bufferSzs:2, %asyncToken_5 = gpu.spmm_buffer_size async %spMat, %dnTensor, %dnTensor : index, index into f32
    %desc = gpu.spgemm_create_descr 
    %rows, %cols, %nnz = gpu.spmat_get_size  %spMat
    gpu.memcpy  %memref, %arg4 : memref<4xf32>, memref<4xf32>
    %2 = gpu.memset async [%0, %1] %memref, %arg2 : memref<4xf32>, f32
    gpu.dealloc [%2] %memref : memref<4xf32>
    %cast = memref.cast %arg4 : memref<4xf32> to memref<*xf32>
    gpu.host_register %cast : memref<*xf32>
    gpu.host_unregister %cast : memref<*xf32>
    gpu.set_default_device %arg1
    %3 = gpu.launch_func async [%0] @m::@k blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  args(%arg2 : f32) {a}
    %spmat = gpu.create_bsr  %arg0, %arg0, %arg0, %arg0, %arg0, %arg4, %arg4, %arg4 : memref<4xf32>, memref<4xf32>, memref<4xf32>
    %spmat_6 = gpu.create_coo  %arg0, %arg0, %arg0, %arg4, %arg4, %arg4 : memref<4xf32>, memref<4xf32>, memref<4xf32>
    %spmat_7 = gpu.create_csc  %arg0, %arg0, %arg0, %arg4, %arg4, %arg4 : memref<4xf32>, memref<4xf32>, memref<4xf32>
    %spmat_8 = gpu.create_csr  %arg0, %arg0, %arg0, %arg4, %arg4, %arg4 : memref<4xf32>, memref<4xf32>, memref<4xf32>
    %spmat_9 = gpu.create_coo_aos  %arg0, %arg0, %arg0, %arg4, %arg4 : memref<4xf32>, memref<4xf32>
    gpu.set_csr_pointers  %spmat_8, %arg4, %arg4, %arg4 : memref<4xf32>, memref<4xf32>, memref<4xf32>
    %bufferSz_10 = gpu.sddmm_buffer_size  %dnTensor, %dnTensor{ TRANSPOSE}, %spMat into f32
    gpu.sddmm  %dnTensor, %dnTensor, %spMat, %arg4 : memref<4xf32> into f32
    gpu.spmv  %spMat, %dnTensor, %dnTensor, %arg4 : memref<4xf32> into f32
    gpu.spmm  %spMat{ CONJUGATE_TRANSPOSE}, %dnTensor, %dnTensor, %arg4, %arg4 : memref<4xf32>, memref<4xf32> into f32
    %bufferSzNew = gpu.spgemm_work_estimation_or_compute { COMPUTE} %spMat, %spMat, %spMat, %desc, %arg0, %arg4 : f32 into memref<4xf32>
    gpu.spgemm_copy  %spMat, %spMat, %spMat, %desc : f32
    gpu.spgemm_destroy_descr  %desc
    gpu.destroy_dn_tensor  %dnTensor
    gpu.destroy_sp_mat  %spMat
    return
  }
}
