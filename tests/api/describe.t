# ir_describe() gives an op's first line, with the names of the source.
$ cat > a.mlir <<'END'
> func.func @f(%n: index, %c: i1, %t: tensor<4xf32>, %init: tensor<f32>) -> index {
>   %r = scf.for %i = %n to %n step %n iter_args(%a = %n) -> index {
>     scf.yield %a : index
>   }
>   affine.for %j = 0 to 8 {}
>   scf.if %c {} else {}
>   scf.forall (%k) in (4) {}
>   %sum = linalg.reduce { arith.addf } ins(%t : tensor<4xf32>) outs(%init : tensor<f32>) dimensions = [0]
>   %e = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
>   cf.cond_br %c, ^left, ^done(%r : index)
> ^left:
>   cf.br ^done(%n : index)
> ^done(%x: index):
>   return %x : index
> }
> func.func private @g(i32)
> END
$ irdb import k.db a.mlir > /dev/null
$ irdb sql k.db 'SELECT ir_describe(id) AS op FROM ops WHERE coalesce(parent, 0) <= 2 ORDER BY pre'
op
-------------------------------------------------------------------------------------------------------
module {...}
func.func @f(%n: index, %c: i1, %t: tensor<4xf32>, %init: tensor<f32>) -> index {...}
%r = scf.for %i = %n to %n step %n iter_args(%a = %n) -> (index) {...}
affine.for %j = 0 to 8 {...}
scf.if %c {...} else {...}
scf.forall (%k) in (4) {...}
%sum = linalg.reduce { arith.addf } ins(%t : tensor<4xf32>) outs(%init : tensor<f32>) dimensions = [0]
%e = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
cf.cond_br %c, ^bb1, ^bb2(%r : index)
cf.br ^bb2(%n : index)
func.return %x : index
func.func private @g(i32)

# In a diff a block keeps its label when another is put in front of it.
$ cat > b.mlir <<'END'
> func.func @f(%c: i1) {
>   scf.if %c {
>     func.call @f(%c) : (i1) -> ()
>   }
>   cf.cond_br %c, ^left, ^right
> ^left:
>   cf.br ^right
> ^right:
>   return
> }
> END
$ irdb import b.db b.mlir > /dev/null
$ irdb sql b.db --write "SELECT ir_move_block(block, region) FROM ops JOIN blocks ON blocks.id = block WHERE name = 'cf.br'" > /dev/null
$ irdb diff b.db 1
--- b.mlir @f (step 1)
+++ b.mlir @f (now)
@@ -3,8 +3,8 @@
     func.call @f(%c) : (i1) -> ()
   }
   cf.cond_br %c, ^bb1, ^bb2
-^bb1:  // pred: ^bb0
-  cf.br ^bb2
 ^bb2:  // 2 preds: ^bb0, ^bb1
   return
+^bb1:  // pred: ^bb0
+  cf.br ^bb2
 }
$ irdb undo b.db > /dev/null; irdb pass b.db convert-scf-to-cf --opt "$OPT" > /dev/null
$ irdb diff b.db 1
--- b.mlir @f (step 1)
+++ b.mlir @f (now)
@@ -1,10 +1,12 @@
 func.func @f(%c: i1) {
-  scf.if %c {
-    func.call @f(%c) : (i1) -> ()
-  }
+  cf.cond_br %c, ^bb3, ^bb4
+^bb3:  // pred: ^bb0
+  call @f(%c) : (i1) -> ()
+  cf.br ^bb4
+^bb4:  // 2 preds: ^bb0, ^bb3
   cf.cond_br %c, ^bb1, ^bb2
-^bb1:  // pred: ^bb0
+^bb1:  // pred: ^bb4
   cf.br ^bb2
-^bb2:  // 2 preds: ^bb0, ^bb1
+^bb2:  // 2 preds: ^bb4, ^bb1
   return
 }
