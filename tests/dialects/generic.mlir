!tuple = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>
#distinct = distinct[0]<1 : i8>
#loc = loc(unknown)
#loc1 = loc("a.c":1:2 to 3:4)
#loc2 = loc("a.c":1:2 to :9)
#loc3 = loc("a.c":1:2)
#loc4 = loc("g")
#loc5 = loc("b.c":3:4)
#map = affine_map<(d0, d1) -> (d1, d0)>
#map1 = affine_map<(d0, d1)[s0] -> (d0 + d1 + 5, d0 + d1, d0 * 3, (d0 * s0) * 4, d0 - (d1 + s0), d0 * -3, d0 mod 4, d0 * 2 + d1 floordiv 4, d1 mod 4, d0 * 2, d0 mod 2, -4, d0 mod s0)>
#set = affine_set<(d0)[s0] : (-d0 + s0 >= 0, d0 - 2 == 0)>
#set1 = affine_set<(d0) : (0 == 0)>
#loc6 = loc("f"(#loc3))
#loc7 = loc(fused<"why">[#loc3, #loc5])
#loc8 = loc(callsite(#loc6 at #loc4))
module {
  "demo.graph"() ({
    %0 = "demo.use"(%1#1) : (f32) -> i32
    %1:2 = "demo.pair"(%0) <{kind = 1 : i8}> {"odd key" = "\00\09\22\C3\A9", unit} : (i32) -> (i32, f32)
    %2 = "demo.maker"() <[1, 2]> : () -> ((i1) -> i1)
    "demo.empty"() <{}> ({
    }, {
    ^bb0:
    }) : () -> ()
  }, {
  ^bb0(%arg0: index):
    "demo.jump"(%arg0)[^bb2, ^bb2] : (index) -> ()
  ^bb1:  // pred: ^bb2
    "demo.stop"(%0) : (i1) -> ()
  ^bb2(%0: i1):  // 2 preds: ^bb0, ^bb0
    "demo.jump"()[^bb1] : () -> ()
  }) : () -> ()
  "demo.types"() {long = !tuple, others = [tuple<>, tuple<i1, tuple<f32>>, () -> (), !demo.thing<[1 -> 2], ">">, !demo<"quoted">], scalars = [i0, si7, ui128, index, none, bf16, tf32, f80, complex<f16>], shapes = [vector<f32>, vector<2x[4]xi1>, tensor<*xf32>, tensor<0x?xvector<2xi8>, "tag">, memref<*xi8, 2>, memref<2x3xf32, #map, "far">, memref<4xf32, strided<[-1], offset: 3>, 1 : i32>]} : () -> ()
  "demo.numbers"() {floats = [1.000000e-01, 1.000000e-01 : f32, 9.997550e-02 : f16, 1.000980e-01 : bf16, -0.000000e+00, 1.000000e+300, 4.940660e-324, 3.14159265358979, 0x4CEB79A3 : f32, 1.23456775E-4 : f32, 0x7FC00001 : f32, 0xFFF0000000000000 : f64, 0.100000000000000005551 : f80, 0.100000000000000005551115123125782702 : f128, 0x7C00 : f16], integers = [1, -1 : i8, 255 : ui8, -1 : si1, 18446744073709551615 : ui64, -170141183460469231731687303715884105728 : i128], small = [3.125000e-01 : f8E5M2, 3.125000e-01 : f8E4M3, 2.968750e-01 : f8E3M4, 4.480000e+02 : f8E4M3FN, 0x7F : f8E4M3FN, 3.125000e-01 : f8E5M2FNUZ, 0.000000e+00 : f8E4M3FNUZ, 3.125000e-01 : f8E4M3B11FNUZ, 4.000000e+00 : f8E8M0FNU, 2.500000e-01 : f6E2M3FN, 3.125000e-01 : f6E3M2FN, 6.000000e+00 : f4E2M1FN]} : () -> ()
  "demo.elements"() {arrays = [array<i64>, array<i1: true, false>, array<i8: -1, 2>, array<f32: 1.500000e+00>], blob = dense_resource<weights> : tensor<2xi8>, dense = [dense<[[1, 2], [3, 4]]> : tensor<2x2xi4>, dense<7> : vector<2xindex>, dense<> : tensor<0xf32>, dense<[(1.000000e+00,2.000000e+00), (3.000000e+00,4.000000e+00)]> : tensor<2xcomplex<f32>>, dense<["a", "b"]> : tensor<2x!demo.text>, dense<[1, -1]> : tensor<2xi16>, dense<"0x0102030405060708090A0B0C0D"> : tensor<104xi1>], sparse = [sparse<[[0, 1], [1, 0]], [1.000000e+00, 2.000000e+00]> : tensor<2x2xf32>, sparse<1, 5> : tensor<2x2xi8>, sparse<> : tensor<2xi8>]} : () -> ()
  "demo.others"() {maps = [#map1, #set, #set1], places = [#loc, #loc1, #loc2, #loc8, #loc7], symbols = [@a, @a::@"b c"], typed = ["text" : i32, #demo.mark<1> : f32, #demo<two words>], unique = [#distinct, distinct[1]<>]} : () -> ()
}

{-#
  dialect_resources: {
    builtin: {
      weights: "0x010000000102"
    }
  },
  external_resources: {
    tool: {
      flag: true,
      text: "words"
    }
  }
#-}

