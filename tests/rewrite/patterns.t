# grep and rewrite at their edges. patterns.py has the random cases, and docs/patterns.md the plain.
$ export IRDB_OPT=none
$ found() { irdb grep "$@" --format tsv | tail -n +2 | cut -f 3- | tr '\t' '|'; }

# A number is a constant of the type at hand.
$ cat > numbers.mlir <<'END'
> func.func @numbers() {
>   %byte = arith.constant -1 : i8
>   %word = arith.constant 255 : i32
>   %wide = arith.constant 18446744073709551616 : i128
>   %true = arith.constant true
>   %ones = arith.constant dense<true> : vector<2xi1>
>   %zero = arith.constant 0.0 : f32
>   %minus = arith.constant -0.0 : f32
>   %tenth = arith.constant dense<0.1> : tensor<3xf16>
>   %least = arith.constant 0xFF800000 : f32
>   %list = arith.constant dense<[1, 2]> : tensor<2xi32>
>   "t.use"(%byte, %tenth, %list, %ones) : (i8, tensor<3xf16>, tensor<2xi32>, vector<2xi1>) -> ()
>   return
> }
> END
$ irdb import n.db numbers.mlir
$ for n in 255 -1 18446744073709551616 1 true 0 -0.0 1e-60 0.1 -inf 255.0; do
>   echo "$n:" $(found n.db "arith.constant() {value = $n}" | cut -d ' ' -f 1); done
255: %byte %word
-1: %byte %true %ones
18446744073709551616: %wide
1: %true %ones
true: %true %ones
0: %zero
-0.0: %minus
1e-60:
0.1: %tenth
-inf: %least
255.0:
$ irdb sql n.db "SELECT name, ir_constant(value) AS n FROM operands"
name                  n
------  ---------------
%byte                -1
%ones                 1
%tenth  0.0999755859375
%list

# Ops held as written are matched, and rewritten where their types are known.
$ cat > held.mlir <<'END'
> func.func @held(%x: f32, %y: f32) -> f32 {
>   %0 = toy.neg %x {tag = "it's"} : f32
>   %1 = toy.neg %0 : f32
>   %2 = arith.addf %1, %y : f32
>   %3 = toy.neg %y : f32
>   %4 = toy.neg %3 : f32
>   return %2 : f32
> }
> END
$ irdb import h.db held.mlir 2>/dev/null
$ found h.db 'toy.neg(toy.neg($x) {tag = "it'\''s"})'
%1 = toy.neg %0 : f32|%x
$ irdb rewrite h.db 'toy.neg(toy.neg($x)) -> $x'
held.mlir:6:8: warning: skipped 1 match: the op is held as written, and its type is not known
step 2 transform.pattern.rewrite: 1 match; 1 erased, 1 modified
$ found h.db toy.neg
%0 = toy.neg %x {tag = "it's"} : f32
%3 = toy.neg %y : f32
%4 = toy.neg %3 : f32

# Folders, units, and a file that can't be read.
$ mkdir all && cp numbers.mlir all && cp numbers.mlir all/again.mlir && echo '}' > all/bad.mlir
$ irdb grep all 't.use(255, ...)' --format tsv > rows 2> errors; echo $?; cut -f 2 rows
1
place
all/again.mlir:12:3
all/numbers.mlir:12:3
$ irdb grep all t.use --unit again --format tsv 2> errors | cut -f 2
place
all/again.mlir:12:3
$ irdb grep none.db t.use 2> errors
[1]

# Mistakes.
$ irdb grep n.db 'arith.addi($x)'
<pattern>:1:1: error: 'arith.addi' takes 2 operands, not 1; '_' stands for any one, and '...' for the rest
arith.addi($x)
^
[1]
$ irdb grep n.db 'arith.addi(%x, 1)'
<pattern>:1:12: error: expected an op, a $name or a number, saw '%x'; did you mean '$x'?
arith.addi(%x, 1)
           ^
[1]
$ irdb grep n.db 'arith.addi($x, 1'
<pattern>:1:17: error: expected ',' or ')', but the pattern ends
arith.addi($x, 1
                ^
[1]
$ irdb grep n.db 'func.call {calee = @f}' > rows
<pattern>:1:12: warning: 'func.call' has no field 'calee'; did you mean 'callee'?
func.call {calee = @f}
           ^
$ irdb grep n.db 'func.call($f) {callee = $f}'
<pattern>:1:25: error: '$f' stands for a value, and this must be an attribute
func.call($f) {callee = $f}
                        ^
[1]
$ irdb grep n.db 't.use($first, ...)' --where '$frist > 0'
<where>:1:1: error: the pattern binds no '$frist'; did you mean '$first'?
$frist > 0
^
[1]
$ irdb grep n.db t.use --where '1) OR (1'
<where>:1:2: error: unexpected ')': a condition is one SQL expression
1) OR (1
 ^
[1]
$ irdb grep n.db t.use --where 'op = 1'
<where>:1:1: error: no such column: op
op = 1
^
[1]
$ irdb rewrite n.db 'arith.addi($x, 1) -> arith.cmpi($x, $x)'
<pattern>:1:22: error: 'arith.cmpi' needs {predicate = ...}, as a result has only the attributes that it is given
arith.addi($x, 1) -> arith.cmpi($x, $x)
                     ^
[1]
$ irdb rewrite n.db '$sum:arith.addi(_, _) -> arith.muli($sum, 1)'
<pattern>:1:37: error: '$sum' is what the result replaces
$sum:arith.addi(_, _) -> arith.muli($sum, 1)
                                    ^
[1]
$ irdb rewrite n.db 'arith.addi(_, _) -> scf.if(true)'
<pattern>:1:21: error: a result cannot make 'scf.if', which has a region
arith.addi(_, _) -> scf.if(true)
                    ^
[1]
$ irdb grep n.db "$(printf 't.a(%.0s' $(seq 30))_$(printf ')%.0s' $(seq 30))" 2>&1 | head -1
<pattern>:1:33: error: the pattern is too large: it needs a join of over 64 tables

# Results get defaults, segment sizes, bound attributes, the rest of the operands and their types.
$ cat > make.mlir <<'END'
> func.func private @old(index, f32) -> f32
> func.func private @new(index, f32) -> f32
> func.func @make(%n: index, %x: f32, %i: i32, %t: tensor<2x3xf32>, %d: tensor<?xf32>) {
>   %m = memref.alloc(%n) {alignment = 64} : memref<?xf32>
>   %called = func.call @old(%n, %x) : (index, f32) -> f32
>   %quotient = arith.divf %called, %x fastmath<fast> : f32
>   memref.store %quotient, %m[%n] : memref<?xf32>
>   %low, %high = arith.mului_extended %i, %i : i32
>   %max = arith.maxsi %low, %high : i32
>   %abs = stablehlo.abs %t : tensor<2x3xf32>
>   %any = stablehlo.abs %d : tensor<?xf32>
>   return
> }
> END
$ irdb import m.db make.mlir
$ irdb rewrite m.db 'memref.alloc(...) -> memref.alloca(...) {alignment = 16}'
step 2 transform.pattern.rewrite: 1 match; 1 created, 1 erased
$ irdb rewrite m.db 'func.call(...) {callee = @old} -> func.call(...) {callee = @new}'
step 3 transform.pattern.rewrite: 1 match; 1 created, 1 erased
$ irdb rewrite m.db 'arith.divf($a, $b) {fastmath = $f} -> arith.mulf($a, arith.divf(1, $b)) {fastmath = $f}' \
>   --where 'ir_constant($a) IS NULL'
step 4 transform.pattern.rewrite: 1 match; 3 created, 1 erased
$ irdb rewrite m.db 'arith.mului_extended($a, $b) -> arith.mulsi_extended($a, $b)'
step 5 transform.pattern.rewrite: 1 match; 1 created, 1 erased
$ irdb rewrite m.db 'arith.maxsi($a, $b) -> arith.trunci(arith.extsi($a))'
make.mlir:9:10: warning: skipped 1 match: nothing settles the type of 'arith.extsi'; put ': TYPE' or ': $name' after it
step 6 transform.pattern.rewrite
$ irdb rewrite m.db 'arith.maxsi($a, $b) -> arith.select(arith.cmpi($a, $b) {predicate = sgt}, $a, $b)'
step 7 transform.pattern.rewrite: 1 match; 2 created, 1 erased
$ irdb rewrite m.db 'stablehlo.abs($x) -> stablehlo.convert(stablehlo.convert($x))'
make.mlir:10:10: warning: skipped 2 matches: nothing settles the type of 'stablehlo.convert'; put ': TYPE' or ': $name' after it
step 8 transform.pattern.rewrite
$ irdb rewrite m.db 'stablehlo.abs($x) -> stablehlo.select(
>   stablehlo.compare($x, 0) {comparison_direction = LT}, stablehlo.negate($x), $x)'
make.mlir:11:10: warning: skipped 1 match: 0 is not a constant of type tensor<?xf32>
step 9 transform.pattern.rewrite: 1 match; 4 created, 1 erased
$ irdb export m.db | tail -n +5
    %alloca = memref.alloca(%arg0) {alignment = 16 : i64} : memref<?xf32>
    %0 = call @new(%arg0, %arg1) : (index, f32) -> f32
    %cst = arith.constant 1.000000e+00 : f32
    %1 = arith.divf %cst, %arg1 : f32
    %2 = arith.mulf %0, %1 fastmath<fast> : f32
    memref.store %2, %alloca[%arg0] : memref<?xf32>
    %low, %high = arith.mulsi_extended %arg2, %arg2 : i32
    %3 = arith.cmpi sgt, %low, %high : i32
    %4 = arith.select %3, %low, %high : i32
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<2x3xf32>
    %5 = stablehlo.compare LT, %arg3, %cst_0 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %6 = stablehlo.negate %arg3 : tensor<2x3xf32>
    %7 = stablehlo.select %5, %6, %arg3 : tensor<2x3xi1>, tensor<2x3xf32>
    %8 = stablehlo.abs %arg4 : tensor<?xf32>
    return
  }
}
$ irdb sql m.db "SELECT o.name, h.name AS origin, h.place FROM lineage AS l JOIN ops AS o ON o.id = l.op
>   JOIN op_history AS h ON h.op = l.origin WHERE o.name IN ('arith.cmpi', 'memref.alloca')"
name           origin        place
-------------  ------------  --------------
arith.cmpi     arith.maxsi   make.mlir:9:10
memref.alloca  memref.alloc  make.mlir:4:8

# What does not verify, or never ends, leaves nothing.
$ irdb export m.db > before
$ irdb rewrite m.db 'func.call(...) {callee = @new} -> func.call(...) {callee = @none}' 2>&1 | head -1
make.mlir:5:13: error: 'func.call' op 'none' does not reference a valid function [rule call_type, op 26]
$ irdb rewrite m.db 'arith.mulf($a, $b) -> arith.mulf($b, $a)' --limit 5 2>&1 | head -1
<pattern>:1:23: error: the rule still applies after 5 rewrites, so its result may match again for ever; rule that out with a condition, or raise the limit
$ irdb export m.db | cmp - before

# Overlapping matches; what dies is erased, unless it has an effect or was unused before.
$ cat > chain.mlir <<'END'
> func.func private @effect() -> f32
> func.func @chain(%x: f32, %c: i1) -> (f32, f32, f32, f32) {
>   %unused = arith.mulf %x, %x : f32
>   %1 = arith.negf %x : f32
>   %2 = arith.negf %1 : f32
>   %3 = arith.negf %2 : f32
>   %4 = arith.negf %3 : f32
>   %5 = arith.negf %4 : f32
>   %called = func.call @effect() : () -> f32
>   %inner = arith.addf %called, %x : f32
>   %chosen = scf.if %c -> f32 {
>     scf.yield %inner : f32
>   } else {
>     scf.yield %x : f32
>   }
>   %none = arith.subf %chosen, %chosen : f32
>   return %3, %4, %5, %none : f32, f32, f32, f32
> }
> END
$ irdb import c.db chain.mlir
$ irdb rewrite c.db 'scf.if(_) -> 0'
chain.mlir:11:13: warning: skipped 1 match: the op has regions or successors, which a result cannot take over
step 2 transform.pattern.rewrite
$ irdb rewrite c.db 'arith.negf(arith.negf($x)) -> $x'
step 3 transform.pattern.rewrite: 2 matches; 3 erased, 3 modified
$ irdb rewrite c.db 'arith.subf($x, $x) -> 0'
step 4 transform.pattern.rewrite: 1 match; 1 created, 5 erased
$ irdb export c.db | tail -n +3
  func.func @chain(%arg0: f32, %arg1: i1) -> (f32, f32, f32, f32) {
    %0 = arith.mulf %arg0, %arg0 : f32
    %1 = arith.negf %arg0 : f32
    %2 = arith.negf %arg0 : f32
    %3 = call @effect() : () -> f32
    %cst = arith.constant 0.000000e+00 : f32
    return %1, %arg0, %2, %cst : f32, f32, f32, f32
  }
}
$ irdb check c.db
ok

# A rule that creeps along chains gets to their ends, and still counts what it skips elsewhere.
$ chain() { echo "func.func @$1(%v0: f32) -> f32 {"; echo '%v1 = arith.negf %v0 : f32'
>   for i in $(seq $2); do echo "%v$((i + 1)) = math.sin %v$i : f32"; done; echo "return %v$(($2 + 1)) : f32 }"; }
$ { chain short 6; chain long 20; echo 'func.func @other(%x: f32) { %0 = arith.negf %x : f32'
>   echo '%1 = "math.sin"(%0) : (f32) -> i32 return }'; } | irdb import creep.db - 2>/dev/null
$ irdb rewrite creep.db 'math.sin(arith.negf($x)) -> arith.negf(math.sin($x))' 2>&1 | cut -c 1-60
<stdin>:34:6: warning: skipped 1 match: 'arith.negf' would n
step 2 transform.pattern.rewrite: 26 matches; 28 created, 28
$ found creep.db 'func.return(arith.negf(_))' | wc -l
2

# Either order of two plain operands may satisfy a condition.
$ found m.db 'arith.mulf($a, $b)' --where "(SELECT name FROM vals WHERE id = \$b) = '%called'" | cut -d '|' -f 3
%called

# grep's rows are those of the query that --source prints, whatever the op looks like.
$ printf '%s\n' 'func.func @odd(%x: f32, %i: i32) {' \
>   '  %pair:2 = "t.op"(%x, %i) : (f32, i32) -> (f32, i32) loc(unknown)' \
>   '  "t.op"(%pair#1, %i, %x, %x) : (i32, i32, f32, f32) -> () loc(fused["a":1:2, "b":3:4])' \
>   '  %one = "t.op"(%i, %x, %x) : (i32, f32, f32) -> i32' \
>   "  \"t.op\"(%x) {raw = #t<$(printf '\001')A>} : (f32) -> ()" \
>   '  "t.op"(%x) {raw = #t<two' '  lines>} : (f32) -> ()' \
>   '  "t.op"(%x) ({ "t.op"(%x) : (f32) -> () }) : (f32) -> ()' \
>   "  \"t.op\"(%x$(printf ', %%x%.0s' $(seq 40))) : (f32$(printf ', f32%.0s' $(seq 40))) -> ()" \
>   '  %held = t.op %x : f32' '  "t.op"(%x)[^next] : (f32) -> ()' '^next:' '  return' '}' > odd.mlir
$ irdb import odd.db odd.mlir 2>/dev/null
$ same() { irdb grep "$@" --format json > listed; irdb sql "$1" "$(irdb grep "$@" --source)" --format json | cmp - listed
>   grep -c '"op"' listed; }
$ same odd.db '$r:t.op($first, ...)'; same odd.db '$r:t.op($first, ...)' --ids; same odd.db 't.op {raw = $raw}'
10
10
2
$ same m.db 'arith.mulf($a, $b)'; same n.db arith.constant; same h.db 'toy.neg($x)'
1
10
3

# A new op that loses its last use in the same round goes, and so does what only it used.
$ irdb import lost.db - <<'END'
> func.func @lost(%x: f32, %y: f32) -> f32 {
>   %0 = math.sin %x : f32
>   %1 = arith.subf %y, %0 : f32
>   %2 = arith.subf %1, %y : f32
>   return %2 : f32
> }
> END
$ irdb rewrite lost.db 'arith.subf(_, $b) -> arith.negf($b)'
step 2 transform.pattern.rewrite: 2 matches; 1 created, 3 erased

# New ops that are replaced again and again run out of labels to share.
$ { echo 'func.func @sink(%v0: f32) -> f32 {'; for i in $(seq 40); do echo "%v$i = math.sin %v$((i - 1)) : f32"; done
>   echo '%last = arith.negf %v40 : f32 return %last : f32 }'; } | irdb import sink.db -
$ irdb rewrite sink.db 'arith.negf(math.sin($x)) -> math.sin(arith.negf($x))'
step 2 transform.pattern.rewrite: 40 matches; 41 created, 41 erased
$ irdb export sink.db | sed -n '3,4p;43,44p'; irdb check sink.db
    %0 = arith.negf %arg0 : f32
    %1 = math.sin %0 : f32
    %40 = math.sin %39 : f32
    return %40 : f32
ok
$ irdb sql sink.db 'SELECT origin, count(*) AS ops FROM lineage GROUP BY origin' --format csv
origin,ops
43,41

# More matches than are listed or written together. The last is used only by the first, and still
# has its turn.
$ many() { awk -v op="$1" -v first="$2" -v last="$3" 'BEGIN {
>   print "func.func @many(%x: f32) -> f32 { cf.br ^last ^first:"; print "%v0 = " first " : f32"
>   for (i = 1; i <= 4200; i++) printf "%%v%d = " op " : f32\n", i, i - 1
>   print "return %v4200 : f32 ^last:"; print last; print "cf.br ^first }" }'; }
$ many 'arith.subf %%x, %%v%d' 'arith.subf %late, %x' '%late = arith.subf %x, %x : f32' > many.mlir
$ irdb import many.db many.mlir; irdb export many.db > before
$ same many.db 'arith.subf($a, $b)'
4202
$ irdb rewrite many.db 'arith.subf(_, $b) -> arith.negf($b)'
step 2 transform.pattern.rewrite: 4202 matches; 4201 created, 4202 erased
$ many 'arith.negf %%v%d' 'arith.negf %x' '' | irdb opt - > expected
$ irdb export many.db | diff -B - expected; irdb check many.db
ok
$ irdb rewrite many.db 'arith.negf($x) -> $x'
step 3 transform.pattern.rewrite: 4201 matches; 4201 erased, 1 modified
$ irdb restore many.db 1 > /dev/null; irdb export many.db | cmp - before

# Operands are counted where the description can't vouch for them: in IR that came in invalid, and
# after another client's edit.
$ three() { echo 'func.func @f(%x: i8) { %0 = "arith.addi"(%x, %x) : (i8, i8) -> i8'; echo "$1 return }"; }
$ three '%1 = "arith.addi"(%x, %x, %x) : (i8, i8, i8) -> i8' | irdb import three.db - 2>/dev/null
$ found three.db 'arith.addi(_, _)'
%0 = arith.addi %x, %x : i8
$ three '%1 = arith.addi %x, %x : i8' | irdb import edited.db -
$ python3 -c "import sqlite3; c = sqlite3.connect('edited.db'); c.execute('INSERT INTO uses VALUES (4, 2, 1)'); c.commit()"
$ found edited.db 'arith.addi(_, _)' 2>/dev/null
%0 = arith.addi %x, %x : i8

# The join starts from the rarest op.
$ for p in 'arith.subf(cf.br, _)' 'func.return(arith.subf)'; do irdb grep many.db "$p" --source | grep '^FROM'; done
FROM ops AS _op1
FROM ops AS _op0

# An older irdb let in ops with the wrong number of operands, and kept no record. They don't match.
$ irdb import unrecorded.db - 2> /dev/null <<'END'
> func.func @f(%a: f32, %b: f32) -> f32 {
>   %m = arith.mulf %a, %b : f32
>   %three = "arith.addf"(%m, %a, %b) : (f32, f32, f32) -> f32
>   %one = "arith.addf"(%m) : (f32) -> f32
>   %wide = "arith.mulf"(%three, %one, %b) : (f32, f32, f32) -> f32
>   %outer = arith.addf %wide, %a : f32
>   %good = arith.addf %m, %outer : f32
>   return %good : f32
> }
> END
$ sqlite3 unrecorded.db 'DELETE FROM _tolerated'
$ for product in 'arith.mulf($a, $b)' 'arith.mulf(_, _)'; do
>   irdb grep unrecorded.db "arith.addf($product, _)" | grep -o '%[a-z]* ='
> done
%good =
%good =
$ irdb apply unrecorded.db -e '%sums = pattern.match "arith.addf(arith.mulf($a, $b), $c)" in %root' 2> /dev/null
step 3 transform.pattern.match: %sums holds 1 op
$ irdb rewrite unrecorded.db 'arith.addf(arith.mulf($a, $b), $c) -> math.fma($a, $b, $c)'
step 4 transform.pattern.rewrite: 1 match; 1 created, 1 erased
