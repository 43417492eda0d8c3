$ cat > a.mlir <<'END'
> #map = affine_map<(d0) -> (d0 + 1)>
> func.func private @g(index)
> func.func @f(%i: index, %c: i1) {
>   %0 = affine.apply #map(%i) loc("f.py":1:1)
>   cf.cond_br %c, ^yes, ^no
> ^yes:
>   call @g(%0) : (index) -> () loc("f.py":2:1)
>   return
> ^no:
>   return
> }
> END
$ cat > b.mlir <<'END'
> #next = affine_map<(x) -> (x + 1)>
> func.func @f(%n: index, %flag: i1) {
>   %m = affine.apply #next(%n) loc("other.py":7:7)
>   cf.cond_br %flag, ^bb5, ^bb3
> ^bb5:
>   call @g(%m) : (index) -> ()
>   return
> ^bb3:
>   return
> }
> func.func private @g(index)
> END

# Names, locations, aliases and the order of symbols don't count, and nothing is left behind.
$ ls > before; irdb compare a.mlir b.mlir --exit-code; ls | diff - before
$ sed 's/$/\r/' b.mlir | irdb compare a.mlir - --exit-code

# What an alias stands for does, and so do operands and successors.
$ sed 's/x + 1/x + 2/; s/@g(%m)/@g(%n)/; s/\^bb5, ^bb3/^bb3, ^bb5/' b.mlir > c.mlir
$ irdb compare a.mlir c.mlir --exit-code
--- a.mlir @f
+++ c.mlir @f
@@ -1,8 +1,8 @@
 func.func @f(%i: index, %c: i1) {
-  %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
-  cf.cond_br %c, ^bb1, ^bb2
+  %0 = affine.apply affine_map<(d0) -> (d0 + 2)>(%i)
+  cf.cond_br %c, ^bb2, ^bb1
 ^bb1:  // pred: ^bb0
-  call @g(%0) : (index) -> ()
+  call @g(%i) : (index) -> ()
   return
 ^bb2:  // pred: ^bb0
   return
[1]
$ irdb compare a.mlir c.mlir --stat
op            a  b  removed  added
------------  -  -  -------  -----
affine.apply  1  1        1      1
cf.cond_br    1  1        1      1
func.call     1  1        1      1
$ sed 's/+ 1/+ 2/' a.mlir | irdb compare a.mlir - --stat --by-line
line    a  b  removed  added
------  -  -  -------  -----
f.py:1  1  1        1      1
$ (cat a.mlir; echo 'module @m { func.func private @h() }') | irdb compare - a.mlir
--- - @m
+++ /dev/null
@@ -1,2 +0,0 @@
-module @m {
-}
--- - @m::@h
+++ /dev/null
@@ -1,1 +0,0 @@
-func.func private @h()

# A side is told by its content, and may be a step of a database.
$ irdb import k:1.mlir a.mlir; irdb sql k:1.mlir --write "UPDATE symbols SET visibility = 'private'"
$ irdb compare k:1.mlir:1 b.mlir --exit-code
$ irdb compare k:1.mlir:1 k:1.mlir | grep '^[-+]'
--- k:1.mlir:1 @f
+++ k:1.mlir @f
-func.func @f(%i: index, %c: i1) {
+func.func private @f(%i: index, %c: i1) {
$ irdb compare k:1.mlir:9 a.mlir
...there is no step 9; the steps are 1 to 2
[1]
$ irdb compare a.mlir missing.mlir --exit-code
...cannot read 'missing.mlir': No such file or directory
[2]
$ irdb compare - - < a.mlir
...only one side can be standard input
[2]

# Resources count.
$ weights() { echo "\"x.w\"() {v = dense_resource<w> : tensor<1xi8>} : () -> ()
> {-# dialect_resources: {builtin: {w: \"0x01000000$1\"}} #-}"; }
$ irdb compare <(weights 07) <(weights 07) --exit-code
$ irdb compare <(weights 07) <(weights 08)
--- ... (resources)
+++ ... (resources)
@@ -1,1 +1,1 @@
-builtin w: 14 characters, hash ...
+builtin w: 14 characters, hash ...

# Ops held as written, in a symbol table that irdb doesn't know.
$ cat > held.mlir <<'END'
> toy.design "top" {
>   toy.part @a(%x: i8) {
>     %0 = toy.shift %x by 1 : i8
>     toy.out %0 : i8
>   }
>   toy.part @b(%x: i8) {
>     toy.out %x : i8
>   }
> }
> END
$ cat > held2.mlir <<'END'
> toy.design "top" {
>   toy.part @b(%in: i8) {
>     toy.out %in : i8
>   }
>   toy.part @a(%in: i8) {
>     %s = toy.shift %in by 2 : i8
>     toy.out %s : i8
>   }
> }
> END
$ irdb compare held.mlir held2.mlir
--- held.mlir toy.design::@a
+++ held2.mlir toy.design::@a
@@ -1,4 +1,4 @@
 toy.part @a(%x: i8) {
-  %0 = toy.shift %x by 1 : i8
+  %0 = toy.shift %x by 2 : i8
   toy.out %0 : i8
 }

# Logs. Each argument of `log` is PASS=N, after which the IR has the number N.
$ log() { for pass in "$@"; do
>   printf '// -----// IR Dump After P (%s) //----- //\nmodule {\n  "x.n"() {n = %s} : () -> ()\n}\n\n\n' ${pass/=/ }
> done; }
$ logs() { log $1 > a.log; log $2 > b.log; irdb compare a.log b.log --exit-code | grep -v '^[ @]'; return ${PIPESTATUS[0]}; }
$ logs 'p=1 q=2 p=3 r=4' 'p=1 q=2 p=5 r=4'
the IR first differs after p#2, and is the same again at the end
--- a.log:p#2
+++ b.log:p#2
-  "x.n"() {n = 3 : i64} : () -> ()
+  "x.n"() {n = 5 : i64} : () -> ()
[1]
$ irdb compare a.log:r b.log --exit-code
$ logs 'p=1 idle=1 q=2 r=3' 'p=1 other=2 r=3'
only in a.log: idle q
only in b.log: other
the IR is the same after each pass that ran in both
$ logs 'p=1 idle=1 r=3' 'p=1 r=3 extra=4'
only in a.log: idle
only in b.log: extra
the IR first differs after extra of b.log
--- a.log:r
+++ b.log:extra
...
[1]
$ logs 'p=1 q=2' 'p=7 q=2' | head -1
the IR already differs in the first dumps, and is the same again at the end
$ irdb compare <(log p=1 q=2) <(log p=1 q=3) --stat
the IR first differs after q
op   a  b  removed  added
---  -  -  -------  -----
x.n  1  1        1      1

# One dump is just IR.
$ irdb compare <(log p=1) <(echo '"x.n"() {n = 1} : () -> ()') --exit-code

# Rows for a program have nothing else among them.
$ irdb compare <(log p=1 q=2) <(log p=1 q=3) --stat --format csv 2> notes; cat notes
op,a,b,removed,added
x.n,1,1,1,1
irdb: note: the IR first differs after q
$ irdb compare a.mlir b.mlir --stat --format json
[]

# Empty attributes of arguments are none.
$ echo '"func.func"() <{arg_attrs = [{}], function_type = (i1) -> (), sym_name = "f", sym_visibility = "private"}> ({}) : () -> ()' > jax.mlir
$ echo 'func.func private @f(i1)' | irdb compare jax.mlir - --exit-code

# The numbers of distinct attributes are names, but which are the same counts.
$ ids() { echo "\"x.n\"() {a = distinct[$1]<>, b = distinct[$2]<>, s = \"distinct[$3]\"} : () -> ()"; }
$ for other in '4 2 0' '4 4 0' '0 1 7'; do irdb compare <(ids 0 1 0) <(ids $other) --exit-code > /dev/null; echo $?; done
0
1
1
