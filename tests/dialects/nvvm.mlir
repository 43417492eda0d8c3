module {
  func.func @f() {
    %0 = nvvm.read.ptx.sreg.tid.x range <i32, 0, 32> : i32
    %1 = nvvm.read.ptx.sreg.lanemask.eq : i32
    %2 = nvvm.read.ptx.sreg.clock64 : i64
    return
  }
}
