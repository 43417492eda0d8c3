module {
  func.func @branches(%arg0: i1, %arg1: i8, %arg2: i64) {
    cf.assert %arg0, "say \22why\22"
    cf.cond_br %arg0 weights([9, 1]), ^bb1(%arg1 : i8), ^bb2
  ^bb1(%0: i8):  // 3 preds: ^bb0, ^bb1, ^bb3
    cf.switch %0 : i8, [
      default: ^bb2,
      1: ^bb1(%0 : i8),
      254: ^bb3(%arg1, %arg0 : i8, i1)
    ]
  ^bb2:  // 2 preds: ^bb0, ^bb1
    cf.switch %arg2 : i64, [
      default: ^bb4,
      4294967296: ^bb4
    ]
  ^bb3(%1: i8, %2: i1):  // 2 preds: ^bb1, ^bb4
    cf.switch %1 : i8, [
      default: ^bb1(%1 : i8)]
  ^bb4:  // 2 preds: ^bb2, ^bb2
    %3 = ub.poison : vector<2xf32>
    cf.br ^bb3(%arg1, %arg0 : i8, i1) {note}
  ^bb5:  // no predecessors
    ub.unreachable
  }
}

