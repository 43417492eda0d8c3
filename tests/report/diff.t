$ cat > a.mlir <<'END'
> %global = "test.loose"() : () -> i32
> func.func @first(%a: i32) -> i32 {
>   %0 = arith.addi %a, %a : i32
>   %1 = arith.muli %0, %a : i32
>   %pair:2 = "test.pair"(%1) : (i32) -> (i32, i32)
>   return %pair#1 : i32
> }
> func.func private @second()
> module @inner {
>   func.func @first(%c: i1) {
>     cf.cond_br %c, ^yes, ^no
>   ^yes:
>     return
>   ^no:
>     return
>   }
> }
> END
$ irdb import k.db a.mlir
$ edit() { irdb sql k.db --write "$1" >/dev/null && irdb show k.db main | sed -n '/^---/,$p'; }

# A new value renumbers nothing, and a copy gets a name of its own.
$ edit "SELECT ir_create('before', 4, 'arith.constant 7 : i32'), ir_clone('after', 5, 5), ir_clone('after', 6, 6)"
--- a.mlir @first (step 1)
+++ a.mlir @first (step 2)
@@ -1,6 +1,9 @@
 func.func @first(%a: i32) -> i32 {
+  %v8 = arith.constant 7 : i32
   %0 = arith.addi %a, %a : i32
   %1 = arith.muli %0, %a : i32
+  %v9 = arith.muli %0, %a : i32
   %pair#0, %pair#1 = "test.pair"(%1) : (i32) -> (i32, i32)
+  %pair_10, %pair_11 = "test.pair"(%1) : (i32) -> (i32, i32)
   return %pair#1 : i32
 }

# A use of the copy is a change, although both were %1 in the source.
$ edit "UPDATE uses SET value = ir_result(15, 0) WHERE op = 6"
--- a.mlir @first (step 2)
+++ a.mlir @first (step 3)
@@ -3,7 +3,7 @@
   %0 = arith.addi %a, %a : i32
   %1 = arith.muli %0, %a : i32
   %v9 = arith.muli %0, %a : i32
-  %pair#0, %pair#1 = "test.pair"(%1) : (i32) -> (i32, i32)
+  %pair#0, %pair#1 = "test.pair"(%v9) : (i32) -> (i32, i32)
   %pair_10, %pair_11 = "test.pair"(%1) : (i32) -> (i32, i32)
   return %pair#1 : i32
 }

# An op that is replaced by its like is no change, but --stat counts it.
$ edit "SELECT ir_replace_op(4, ir_create('after', 4, 'arith.addi %1, %1 : i32', ir_operand(4, 0)))"
$ irdb show k.db main --stat | sed -n '/^op/,$p'
op          created  erased  modified  moved
arith.addi        1       1         0      0
arith.muli        0       0         2      0
total             1       1         2      0

# Nested modules, successors, a module's own ops and attributes, and the order of functions.
$ edit "UPDATE successors SET block = (SELECT min(block) FROM successors)"
--- a.mlir @inner::@first (step 4)
+++ a.mlir @inner::@first (step 5)
@@ -1,7 +1,7 @@
 func.func @first(%c: i1) {
-  cf.cond_br %c, ^bb1, ^bb2
-^bb1:  // pred: ^bb0
+  cf.cond_br %c, ^bb1, ^bb1
+^bb1:  // 2 preds: ^bb0, ^bb0
   return
-^bb2:  // pred: ^bb0
+^bb2:  // no predecessors
   return
 }
$ edit "SELECT ir_set_attr(2, 'note', 'unit'), ir_set_attr(1, 'test.target', '1')"
--- a.mlir (step 5)
+++ a.mlir (step 6)
@@ -1,5 +1,5 @@
-module {...}
-  %global = "test.loose"() : () -> i32
+module attributes {test.target = 1 : i64} {...}
+  %global = "test.loose"() {note} : () -> i32
   func.func @first ...
   func.func @second ...
   builtin.module @inner ...
$ edit "SELECT ir_move('before', 3, 8)"
--- a.mlir (step 6)
+++ a.mlir (step 7)
@@ -1,5 +1,5 @@
 module attributes {test.target = 1 : i64} {...}
   %global = "test.loose"() {note} : () -> i32
-  func.func @first ...
   func.func @second ...
+  func.func @first ...
   builtin.module @inner ...
$ edit "UPDATE symbols SET name = 'third' WHERE name = 'second'"
--- a.mlir @second (step 7)
+++ a.mlir @third (step 8)
@@ -1,1 +1,1 @@
-func.func private @second()
+func.func private @third()
$ edit "SELECT ir_erase(9)"
--- a.mlir @inner (step 8)
+++ /dev/null
@@ -1,1 +0,0 @@
-module @inner {...}
--- a.mlir @inner::@first (step 8)
+++ /dev/null
@@ -1,7 +0,0 @@
-func.func @first(%c: i1) {
-  cf.cond_br %c, ^bb1, ^bb1
-^bb1:  // 2 preds: ^bb0, ^bb0
-  return
-^bb2:  // no predecessors
-  return
-}

# Either direction, and nothing for the same state.
$ irdb diff k.db 1 --stat; irdb diff k.db main 1 --stat
op              created  erased  modified  moved
arith.addi            1       1         0      0
arith.constant        1       0         0      0
arith.muli            1       0         1      0
builtin.module        0       1         1      0
cf.cond_br            0       1         0      0
func.func             0       1         1      1
func.return           0       2         0      0
test.loose            0       0         1      0
test.pair             1       0         1      0
total                 4       6         5      1
op              created  erased  modified  moved
arith.addi            1       1         0      0
arith.constant        0       1         0      0
arith.muli            0       1         1      0
builtin.module        1       0         1      0
cf.cond_br            1       0         0      0
func.func             1       0         1      1
func.return           2       0         0      0
test.loose            0       0         1      0
test.pair             0       1         1      0
total                 6       4         5      1
$ irdb undo k.db; irdb diff k.db 8 main; irdb diff k.db 3 3; irdb diff k.db main
undid step 9 (sql)

# Sessions that did the same differ only in ids, which don't show.
$ add="SELECT ir_create('after', 3, 'func.func @new(%x: i32) -> i32 { return %x : i32 }'), ir_clone('after', 5, 5)"
$ for name in left right; do irdb session k.db fork $name --at 1; irdb sql k.db --write "$add"; done >/dev/null
$ irdb diff k.db left right

# The story of an op that is gone, and of one that never was.
$ irdb blame k.db --op 15 | sed 's/ *20..-.*//'
op 15: arith.muli at a.mlir:4:8 (not in the IR now)
    %1 = arith.muli %v12, %a : i32
  step 2  created   sql  main
  step 4  modified  sql  main
op 15 came from op 5: arith.muli at a.mlir:4:8
  step 1  created  import  a.mlir  main
$ irdb blame k.db --op 1000
irdb: error: there has never been an op 1000
[1]
$ irdb blame k.db --op 0
irdb: error: there has never been an op 0
[1]
$ irdb blame k.db --op @inner::@first | sed 's/ *20..-.*//'
op 10: func.func at a.mlir:10:3
  step 1   created  import  a.mlir  main
  step 9   erased   sql             main
  step 10  created  undo 9          main

op  created    modified
10   1 import            func.func @first(%arg0: i1) {
11   1 import              cf.cond_br %arg0, ^bb1, ^bb2
                         ^bb1:  // pred: ^bb0
12   1 import              return
                         ^bb2:  // pred: ^bb0
13   1 import              return
                         }
$ irdb blame k.db --at 3 | head -9
op  created   modified
 1  1 import            module {
 2  1 import              %0 = "test.loose"() : () -> i32
 3  1 import              func.func @first(%arg0: i32) -> i32 {
14  2 sql                   %c7_i32 = arith.constant 7 : i32
 4  1 import                %1 = arith.addi %arg0, %arg0 : i32
 5  1 import                %2 = arith.muli %1, %arg0 : i32
15  2 sql                   %3 = arith.muli %1, %arg0 : i32
 6  1 import  3             %4:2 = "test.pair"(%3) : (i32) -> (i32, i32)

# No text of a user's reaches the terminal as a control sequence.
$ printf '"test.op"() {a = #test<"\033[2J">, b = #test.raw<\033c>} : () -> ()' > $'\033]0;x\a.mlir'
$ irdb import e.db $'\033]0;x\a.mlir'; irdb sql e.db --write $'UPDATE ops SET name = "\033[31m\xc2\x9b\xe2\x80\xae"' 2>/dev/null
[1]
$ { irdb log e.db; irdb show e.db 1; irdb show e.db 2; irdb blame e.db; irdb blame e.db --op 2; } > all.txt
$ grep -cP '[\x00-\x09\x0b-\x1f\x{9b}\x{202e}]' all.txt
0
[1]
$ grep -F -e UPDATE -e test.raw all.txt
+  "test.op"() {a = #test<"\1B[2J">, b = #test.raw<\1Bc>} : () -> ()
    UPDATE ops SET name = "\1B[31m\C2\9B\E2\80\AE"
 2  1 import              "test.op"() {a = #test<"\1B[2J">, b = #test.raw<\1Bc>} : () -> ()
    "test.op"() {a = #test<"\1B[2J">, b = #test.raw<\1Bc>} : () -> ()

# Colour follows the terminal.
$ on_terminal() { TERM=xterm python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "$@" </dev/null | tr -d '\r' | cat -v; }
$ on_terminal irdb diff k.db 2 3 | grep pair#0
^[[31m-  %pair#0, %pair#1 = "test.pair"(%1) : (i32) -> (i32, i32)^[[0m
^[[32m+  %pair#0, %pair#1 = "test.pair"(%v9) : (i32) -> (i32, i32)^[[0m
$ NO_COLOR=1 on_terminal irdb diff k.db 2 3 | grep -c '\^\['
0
[1]
$ on_terminal irdb report k.db
^[[1mirdb: ^[[1;31merror: ^[[0msay where the report goes, with -o FILE.html
usage: irdb report DB -o FILE.html [OPTIONS]; see 'irdb report --help'
