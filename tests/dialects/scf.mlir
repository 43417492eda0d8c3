module {
  func.func @loops(%arg0: index, %arg1: i32, %arg2: f32, %arg3: tensor<4xf32>) {
    scf.for %arg4 = %arg0 to %arg0 step %arg0 {
      %c1 = arith.constant 1 : index
    } {note}
    scf.for %arg4 = %arg0 to %arg0 step %arg0 {
      %c1 = arith.constant 1 : index
    }
    %0:2 = scf.for unsigned %arg4 = %arg1 to %arg1 step %arg1 iter_args(%arg5 = %arg2, %arg6 = %arg0) -> (f32, index)  : i32 {
      scf.yield %arg5, %arg6 : f32, index
    }
    %1 = scf.while (%arg4 = %0#0) : (f32) -> i32 {
      %true = arith.constant true
      scf.condition(%true) %arg1 : i32
    } do {
    ^bb0(%arg4: i32):
      scf.yield %arg2 : f32
    } attributes {note}
    scf.while : () -> () {
      %true = arith.constant true
      scf.condition(%true)
    } do {
      scf.yield
    }
    scf.parallel (%arg4, %arg5) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %arg0) {
      scf.reduce 
    }
    %2 = scf.parallel (%arg4) = (%arg0) to (%arg0) step (%arg0) init (%arg2) -> f32 {
      scf.reduce(%arg2 : f32) {
      ^bb0(%arg5: f32, %arg6: f32):
        scf.reduce.return %arg5 : f32
      }
    }
    scf.forall (%arg4, %arg5) = (1, %arg0) to (8, 9) step (%arg0, 2) {
    }
    %3 = scf.forall (%arg4) in (%arg0) shared_outs(%arg5 = %arg3) -> (tensor<4xf32>) {
      scf.forall.in_parallel {
      }
    }
    return
  }
  func.func @choices(%arg0: i1, %arg1: index) {
    scf.if %arg0 {
    }
    scf.if %arg0 {
    } else {
    } {note}
    %0 = scf.if %arg0 -> (index) {
      scf.yield %arg1 : index
    } else {
      scf.yield %arg1 : index
    }
    %1 = scf.index_switch %arg1 {note} -> index 
    case -1 {
      scf.yield %arg1 : index
    }
    case 5 {
      scf.yield %0 : index
    }
    default {
      scf.yield %arg1 : index
    }
    scf.index_switch %arg1 
    case 0 {
      scf.yield
    }
    default {
    }
    %2 = scf.execute_region -> index no_inline {
      cf.br ^bb1
    ^bb1:  // pred: ^bb0
      scf.yield %arg1 : index
    }
    return
  }
}

