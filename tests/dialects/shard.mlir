module {
  shard.grid @g(shape = 2x2)
  func.func @f(%arg0: tensor<4x4xf32>, %arg1: i64) {
    %sharding = shard.sharding @g split_axes = [[0], []] halo_sizes = [1, %arg1] : !shard.sharding
    %sharding_0 = shard.sharding @g split_axes = [[]] : !shard.sharding
    %sharding_1 = shard.sharding @g split_axes = [[0]] sharded_dims_offsets = [0, 1, 4] : !shard.sharding
    %sharding_annotated = shard.shard %arg0 to %sharding : tensor<4x4xf32>
    %sharding_annotated_2 = shard.shard %sharding_annotated to %sharding_0 annotate_for_users : tensor<4x4xf32>
    return
  }
}
