module {
  tt.func @groups(%arg0: i32) -> i32 {
    %0 = nvws.warp_group attributes {tag = 0 : i32}
    partition0 num_warps(4) {
      nvws.warp_group.yield %arg0 : i32
    }
    partition1 num_warps(1) {
      nvws.warp_group.return
    }
    tt.return %0 : i32
  }
}

