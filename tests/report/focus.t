$ cat > k.mlir <<'END'
> func.func @f(%x: f32) -> f32 {
>   %a = math.exp %x : f32
>   return %a : f32
> }
> func.func @g(%x: f32) -> f32 {
>   %a = math.exp %x : f32
>   %b = math.log %x : f32
>   return %a : f32
> }
> gpu.module @device {
>   func.func private @g()
>   func.func private @other()
> }
> END
$ echo 'func.func private @f()' > more.mlir
$ irdb import k.db k.mlir more.mlir
$ write() { irdb sql k.db --write "$1" > /dev/null; }
$ write "UPDATE ops SET name = 'math.sin' WHERE name = 'math.exp'"
$ write "UPDATE symbols SET name = 'h' WHERE op = 2"
$ write "SELECT ir_erase(7)"
$ irdb apply k.db --unit k -e '%all = structured.match ops{["func.func"]} in %root
> annotate %all "seen"' > /dev/null
$ write "SELECT ir_erase(2)"
$ steps() { irdb log k.db "$@" | sed -E '1d; s/^ *([0-9]+) .*Z +[^ ]+ */\1 /; s/ $//' | paste -sd,; }

$ steps --changed
1 +11,2 +2,3 ~2,4 ~1,5 -1,7 ~4,8 -3
$ steps --unit k; steps --unit more
1 +11,3 ~2,4 ~1,5 -1,6,7 ~4,8 -3
2 +2

# A function is followed through its renaming, to its end, and only its ops are counted.
$ steps --function h; steps --function @f --unit k; steps --function f
1 +3,3 ~1,4 ~1,7 ~1,8 -3
1 +3,3 ~1,4 ~1,7 ~1,8 -3
1 +3,2 +1,3 ~1,4 ~1,7 ~1,8 -3
$ steps --function g; steps --function @device::@g
1 +5,3 ~1,5 -1,7 ~2
1 +1,7 ~1
$ irdb diff k.db 2 4 --function h
--- k.mlir @f (step 2)
+++ k.mlir @h (step 4)
@@ -1,4 +1,4 @@
-func.func @f(%x: f32) -> f32 {
-  %a = math.exp %x : f32
+func.func @h(%x: f32) -> f32 {
+  %a = math.sin %x : f32
   return %a : f32
 }
$ irdb show k.db 3 --function g --stat | tail -2
math.sin        0       0         1      0
total           0       0         1      0
$ irdb diff k.db 'annotate^' annotate --function @device::@g
--- k.mlir @device::@g (step 6)
+++ k.mlir @device::@g (step 7)
@@ -1,1 +1,1 @@
-func.func private @g()
+func.func private @g() attributes {seen}
$ irdb blame k.db --function h
irdb: remark: step 8 erased the function; this is how it was before that
op  created   modified
 2  1 import  7         func.func @h(%arg0: f32) -> f32 attributes {seen} {
 3  1 import  3           %0 = math.sin %arg0 : f32
 4  1 import              return %0 : f32
                        }
$ irdb blame k.db --function g --op k.mlir:7 | head -2
op 7: math.log at k.mlir:7:8 (not in the IR now)
    %b = math.log %x : f32
$ irdb blame k.db --function h --op k.mlir:7; irdb log k.db --function h --unit more
irdb: error: that function has no op 'k.mlir:7'
irdb: error: there has never been a function 'h' in this unit
[1]
