module {
  func.func @all(%arg0: complex<f32>, %arg1: f32, %arg2: i32) {
    %0 = complex.abs %arg0 : complex<f32>
    %1 = complex.angle %arg0 : complex<f32>
    %2 = complex.im %arg0 : complex<f32>
    %3 = complex.re %arg0 : complex<f32>
    %4 = complex.conj %arg0 : complex<f32>
    %5 = complex.cos %arg0 : complex<f32>
    %6 = complex.exp %arg0 : complex<f32>
    %7 = complex.expm1 %arg0 : complex<f32>
    %8 = complex.log %arg0 : complex<f32>
    %9 = complex.log1p %arg0 : complex<f32>
    %10 = complex.neg %arg0 : complex<f32>
    %11 = complex.rsqrt %arg0 : complex<f32>
    %12 = complex.sign %arg0 : complex<f32>
    %13 = complex.sin %arg0 : complex<f32>
    %14 = complex.sqrt %arg0 : complex<f32>
    %15 = complex.tan %arg0 : complex<f32>
    %16 = complex.tanh %arg0 : complex<f32>
    %17 = complex.add %arg0, %arg0 : complex<f32>
    %18 = complex.atan2 %arg0, %arg0 : complex<f32>
    %19 = complex.div %arg0, %arg0 : complex<f32>
    %20 = complex.mul %arg0, %arg0 : complex<f32>
    %21 = complex.pow %arg0, %arg0 : complex<f32>
    %22 = complex.sub %arg0, %arg0 : complex<f32>
    %23 = complex.eq %arg0, %arg0 : complex<f32>
    %24 = complex.neq %arg0, %arg0 : complex<f32>
    %25 = complex.abs %arg0 fastmath<nnan,contract> : complex<f32>
    %26 = complex.mul %arg0, %arg0 fastmath<fast> {a} : complex<f32>
    %27 = complex.create %arg1, %arg1 : complex<f32>
    %28 = complex.bitcast %arg0 : complex<f32> to i64
    %cst = complex.constant [1.000000e+00 : f32, -2.000000e+00 : f32] : complex<f32>
    %29 = complex.powi %arg0, %arg2 : complex<f32>, i32
    %30 = complex.powi %arg0, %arg2 fastmath<nsz> : complex<f32>, i32
    %31 = complex.powi %arg0, %arg2 fastmath<none> {scale = #complex.number<:f32 1.000000e+00, 2.000000e+00> : complex<f32>} : complex<f32>, i32
    return
  }
}
