$ cat > steps <<'EOF'
> rm -f a.db
> irdb import a.db "$@" 2> said
> irdb check a.db > /dev/null
> sqlite3 a.db "SELECT name, ops_created, ops_erased, ops_modified, rtrim(diagnostics, char(10)) FROM steps"
> EOF
$ cat > in.mlir <<'EOF'
> func.func private @twice(%x: i32) -> i32 {
>   %y = arith.addi %x, %x : i32
>   return %y : i32
> }
> func.func @main(%m: memref<8xi32>) {
>   affine.for %i = 0 to 7 {
>     %a = affine.load %m[%i] : memref<8xi32>
>     %b = func.call @twice(%a) : (i32) -> i32
>     affine.store %b, %m[%i] : memref<8xi32>
>   }
>   return
> }
> EOF

# What a pass without a dump did is a step of its own.
$ "$OPT" in.mlir --lower-affine --cse --mlir-print-ir-before=cse --mlir-print-ir-after=cse -o out.mlir 2> log
$ sh steps in.mlir --pass-log log
import|11|0|0|
(unlogged)|7|4|1|note: no pass in the log made these changes
cse|0|0|0|

# The inliner's inner pipeline is part of it, but the same pass before it is not.
$ "$OPT" in.mlir '--pass-pipeline=builtin.module(func.func(cse),inline{default-pipeline=cse})' --mlir-print-ir-after-all -o out.mlir 2> log
$ sh steps in.mlir --pass-log log
import|11|0|0|
cse|0|0|0|
inline|1|4|1|note: the runs of 'cse' next to this pass are taken to be part of it

# Timestamps, job names, colours and the older header change nothing.
$ "$OPT" in.mlir --lower-affine --convert-scf-to-cf --mlir-print-ir-before-all --mlir-print-ir-after-all --mlir-print-debuginfo -o out.mlir 2> log
$ sh steps --pass-log log | tee clean
import|11|0|0|
lower-affine|7|4|1|
convert-scf-to-cf|5|2|3|
$ awk '{ printf "[job 3] %4d.%d \033[1;32m%s\033[0m\r\n", NR * 7, NR, $0 }' log > ci; sh steps --pass-log ci | cmp - clean
$ sed 's|// -----// \(.*\) //----- //|// *** \1 ***|' log > old; sh steps --pass-log old | cmp - clean

# The same program compiled twice is two units.
$ cat log log > two; sh steps --pass-log two > /dev/null; sqlite3 a.db 'SELECT name FROM units'
two#1
two#2

# A dump with other output in it is left out, and both steps that this touches say so.
$ "$OPT" in.mlir --lower-affine --cse --mlir-print-ir-after-all -o out.mlir 2>&1 | sed '4a [2/9] Linking' > log
$ sh steps in.mlir --pass-log log; grep warning said; irdb log a.db | grep -c 'left out'
import|11|0|0|
lower-affine|0|0|0|warning: the dump at line 1 is left out: line 5 is other output, and not IR
cse|7|4|1|warning: some changes may be an earlier pass's, as the dump at line 1 is left out
log:1:1: warning: this dump is left out: line 5 is other output, and not IR
log: warning: the changes of 2 steps are unsure; `irdb log` says why
2

# So is one whose header is damaged, here by no-break spaces.
$ "$OPT" in.mlir --lower-affine --cse --mlir-print-ir-after-all -o out.mlir 2>&1 | sed '1s/ /\xC2\xA0/g' > log
$ sh steps in.mlir --pass-log log
import|11|0|0|
(unknown)|0|0|0|warning: the dump at line 1 is left out: its header cannot be read
cse|7|4|1|warning: some changes may be an earlier pass's, as the dump at line 1 is left out
$ (echo '// -----// Pipeliner internal IR Dump After: Lower'; cat in.mlir; sed 's/\xC2\xA0/ /g' log) > inner
$ sh steps in.mlir --pass-log inner | cut -d'|' -f1,5
import|
lower-affine|
cse|

# A renamed function keeps its ops; `distinct` numbers are the unit's; elided data stays.
$ cat > log <<'EOF'
> // -----// IR Dump After A (a) //----- //
> module {
>   func.func @f(%arg0: i32) -> i32 {
>     %0 = arith.addi %arg0, %arg0 {id = distinct[0]<>} : i32
>     return %0 : i32
>   }
>   func.func @g(%arg0: i32) -> tensor<2xi8> {
>     %0 = arith.muli %arg0, %arg0 {id = distinct[1]<>} : i32
>     %cst = arith.constant dense<[1, 2]> : tensor<2xi8>
>     return %cst : tensor<2xi8>
>   }
> }
>
> // -----// IR Dump After B (b) //----- //
> func.func @g(%arg0: i32) -> tensor<2xi8> {
>   %0 = arith.subi %arg0, %arg0 {id = distinct[0]<>} : i32
>   %1 = arith.muli %arg0, %arg0 {id = distinct[1]<>} : i32
>   %cst = arith.constant dense_resource<__elided__> : tensor<2xi8>
>   return %cst : tensor<2xi8>
> }
>
> // -----// IR Dump After Rename (rename) //----- //
> module {
>   func.func @f_(%arg0: i32) -> i32 {
>     %0 = arith.addi %arg0, %arg0 {id = distinct[0]<>} : i32
>     return %0 : i32
>   }
>   func.func @g_(%arg0: i32) -> tensor<2xi8> {
>     %0 = arith.subi %arg0, %arg0 {id = distinct[1]<>} : i32
>     %1 = arith.muli %arg0, %arg0 {id = distinct[2]<>} : i32
>     %cst = arith.constant dense_resource<__elided__> : tensor<2xi8>
>     return %cst : tensor<2xi8>
>   }
> }
>
> EOF
$ sh steps --pass-log log; irdb export a.db | grep -o 'distinct[^}]*\|dense[^:]*>'
import|8|0|0|
a|0|0|0|
b|1|0|0|
rename|0|0|2|
distinct[0]<>
distinct[2]<>
distinct[1]<>
dense<[1, 2]>

# A pass gets what it did between its inner passes. Of ops at one location, the data flow picks the
# origin, and a failure keeps the log's words.
$ cat > dump <<'EOF'
> echo "// -----// IR Dump $1 //----- //"
> echo 'module {'
> echo '  func.func @f(%arg0: i32, %arg1: i32) -> (i32, i32) {'
> echo "    %0 = $2 %arg0, %arg0 : i32 loc(\"k.f90\":5:5)"
> echo "    %1 = $3 %arg1, %arg1 : i32 loc(\"k.f90\":5:5)"
> echo '    return %0, %1 : i32, i32 loc("k.f90":6:1)'
> printf '  } loc("k.f90":1:1)\n} loc("k.f90":0:0)\n\n'
> EOF
$ { sh dump 'Before O (outer)' arith.addi arith.muli; sh dump 'Before I (inner)' arith.xori arith.shli
>   sh dump 'After I (inner)' arith.xori arith.shli; sh dump 'After O (outer)' arith.xori arith.shli
>   echo 'k.f90:5:5: error: no way'; sh dump 'After L Failed (last)' arith.xori arith.shli; } > log
$ sh steps --pass-log log
import|5|0|0|
outer|2|2|1|
inner|0|0|0|
outer|0|0|0|
last|0|0|0|k.f90:5:5: error: no way
$ sqlite3 a.db 'SELECT o.name, was.name FROM lineage JOIN ops AS o ON o.id = op JOIN _old_ops AS was ON was.id = origin AND existed'
arith.xori|arith.addi
arith.shli|arith.muli

# With dumps on one side only, that can just be suspected.
$ { sh dump 'After A (a)' arith.addi arith.muli | sed 's/func.func/x.func/'; sh dump 'After I (inner)' arith.xori arith.shli
>   sh dump 'After O (x-to-y)' arith.xori arith.shli; } > log
$ sh steps --pass-log log
import|5|0|0|
a|0|0|0|
inner|4|4|0|warning: this may be the work of 'x-to-y', if that runs 'inner' inside itself
x-to-y|0|0|0|

# Elided constants look alike, but are not known to be equal.
$ cat > elided.mlir <<'EOF'
> func.func @f() -> (tensor<9xi8>, tensor<9xi8>, i8, i8) {
>   %0 = arith.constant dense_resource<__elided__> : tensor<9xi8>
>   %1 = arith.constant dense_resource<__elided__> : tensor<9xi8>
>   %2 = arith.constant 1 : i8
>   %3 = arith.constant 1 : i8
>   return %0, %1, %2, %3 : tensor<9xi8>, tensor<9xi8>, i8, i8
> }
> EOF
$ irdb import e.db elided.mlir; irdb apply e.db -e 'transform.apply_cse to %root : !transform.any_op' > /dev/null 2>&1; irdb export e.db | grep -c constant
3
