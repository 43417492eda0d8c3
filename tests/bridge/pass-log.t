$ cat > in.mlir <<'EOF'
> func.func private @sink(f32)
> func.func private @double(%x: f32) -> f32 {
>   %y = arith.addf %x, %x : f32
>   return %y : f32
> }
> func.func @main(%m: memref<8xf32>) {
>   affine.for %i = 0 to 7 {
>     %a = affine.load %m[%i + 1] : memref<8xf32>
>     %b = func.call @double(%a) : (f32) -> f32
>     func.call @sink(%b) : (f32) -> ()
>   }
>   return
> }
> EOF
$ cat > try <<'EOF'
> # Imports the log of a run, sees that it ends in the run's IR, and lists its steps.
> rm -rf a.db tree
> "$OPT" in.mlir "$@" -o final.mlir 2> log
> irdb import a.db --pass-log "$(test -d tree && echo tree || echo log)"
> irdb export a.db | "$OPT" | cmp - <("$OPT" final.mlir)
> irdb check a.db > /dev/null
> sqlite3 a.db "SELECT group_concat(name, ' ') FROM steps WHERE inferred"
> EOF
$ cat > blame <<'EOF'
> sqlite3 a.db "SELECT DISTINCT o.name, s.name FROM ops AS o JOIN blame AS b ON b.op = o.id JOIN steps AS s ON s.id = b.created
>               WHERE o.name IN ('cf.br', 'memref.load', 'arith.addf') ORDER BY 1"
> EOF

# A branch is blamed on the pass that made it, and a load that the pass only moved is not.
$ bash try --cse --lower-affine --canonicalize --convert-scf-to-cf --mlir-print-ir-after-all; sh blame
import cse lower-affine canonicalize convert-scf-to-cf
arith.addf|import
cf.br|convert-scf-to-cf
memref.load|lower-affine
$ sqlite3 a.db "SELECT change FROM changes JOIN ops ON id = op WHERE step = 5 AND name = 'memref.load'"
moved

# Dumps of single functions, in each form that a log can take.
$ echo '--pass-pipeline=builtin.module(func.func(cse,lower-affine),symbol-dce,func.func(canonicalize,convert-scf-to-cf))' > nested
$ bash try "$(cat nested)" --mlir-print-ir-after-all; sh blame
import cse lower-affine symbol-dce canonicalize convert-scf-to-cf
arith.addf|import
cf.br|convert-scf-to-cf
memref.load|lower-affine
$ bash try "$(cat nested)" --mlir-print-ir-after-all --mlir-print-ir-before-all --mlir-print-op-generic; sh blame
import cse lower-affine symbol-dce canonicalize convert-scf-to-cf
arith.addf|import
cf.br|convert-scf-to-cf
memref.load|lower-affine
$ bash try "$(cat nested)" --mlir-print-ir-after-all --mlir-print-ir-module-scope --mlir-disable-threading; sh blame
import cse lower-affine symbol-dce canonicalize convert-scf-to-cf
arith.addf|import
cf.br|convert-scf-to-cf
memref.load|lower-affine
$ bash try "$(cat nested)" --mlir-print-ir-after-all --mlir-print-ir-tree-dir=tree; sh blame
import cse lower-affine symbol-dce canonicalize convert-scf-to-cf
arith.addf|import
cf.br|convert-scf-to-cf
memref.load|lower-affine
$ bash try --symbol-privatize=exclude=main --lower-affine --cse --convert-scf-to-cf --mlir-print-ir-after-all --mlir-print-ir-after-change
import lower-affine cse convert-scf-to-cf

# With locations, a new op has its origin, and both lead to the input file.
$ bash try "$(cat nested)" --mlir-print-ir-after-all --mlir-print-debuginfo
import cse lower-affine symbol-dce canonicalize convert-scf-to-cf
$ sqlite3 a.db "SELECT l.file, l.line, count(origin) FROM ops AS o JOIN locations AS l ON l.op = o.id JOIN lineage USING (op) WHERE o.name = 'memref.load'"
in.mlir|8|1

# The inliner's own runs of the canonicalizer are not steps.
$ bash try --cse --inline --mlir-print-ir-after-all; sh blame
import cse inline
arith.addf|inline
$ bash try '--pass-pipeline=builtin.module(func.func(canonicalize),inline)' --mlir-print-ir-after-all --mlir-print-ir-before-all
import canonicalize inline

# Dumps from before each pass show what the pass before did.
$ "$OPT" in.mlir "$(cat nested)" --mlir-print-ir-before-all --mlir-disable-threading -o final.mlir 2> log
$ irdb import b.db --pass-log log 2>&1 | head -1; sqlite3 b.db 'SELECT name, ops_created, ops_erased FROM steps'
log:65:1: warning: the log does not show what 'convert-scf-to-cf' did, so it gets no step
import|12|0
cse|0|0
lower-affine|8|3
symbol-dce|0|0
canonicalize|0|1

# The compiler's input as the first state, a log on standard input, and a log saved on Windows.
$ "$OPT" in.mlir --lower-affine --convert-scf-to-cf --mlir-print-ir-after-all -o final.mlir 2> log
$ sed 's/$/\r/' log | irdb import c.db in.mlir --pass-log -; sqlite3 c.db 'SELECT name, inferred, ops_created, ops_erased FROM steps'
import|0|12|0
lower-affine|1|8|3
convert-scf-to-cf|1|5|2

# A cut-off log imports up to its last whole dump, wherever the cut is. The rest is marked.
$ head -n -5 log > cut; irdb import d.db --pass-log cut 2>&1 | head -1; sqlite3 d.db 'SELECT name FROM steps'
cut:24:1: warning: this dump is left out: it is cut off
import
lower-affine
convert-scf-to-cf
$ for n in $(seq "$(grep -b -m1 SCFToC log | cut -d: -f1)" 37 "$(($(wc -c < log) - 9))"); do rm d.db; head -c "$n" log > cut; irdb import d.db --pass-log cut 2> /dev/null; sqlite3 d.db 'SELECT count(*) FROM steps WHERE diagnostics IS NULL'; done | uniq
2

# Newer headers, diagnostics between the dumps, resources, and a pass that failed.
$ cat > log <<'EOF'
> in.mlir:1:1: remark: hello
> // -----// IR Dump After CanonicalizerPass: canonicalize{max-iterations=10} //----- //
> module {
>   func.func @f() -> tensor<1xi8> {
>     %0 = arith.constant dense_resource<w> : tensor<1xi8>
>     return %0 : tensor<1xi8>
>   }
> }
>
> {-#
>   dialect_resources: {
>     builtin: {
>       w: "0x010000002A"
>     }
>   }
> #-}
>
> in.mlir:3:5: error: 'func.return' op has 0 operands
>     return
>     ^
> // -----// IR Dump After (anonymous namespace)::Mine Failed (my-pass) //----- //
> "func.func"() <{function_type = () -> tensor<1xi8>, sym_name = "f"}> ({
>   %0 = "arith.constant"() <{value = dense_resource<w> : tensor<1xi8>}> : () -> tensor<1xi8>
>   "func.return"() : () -> ()
> }) : () -> ()
>
> EOF
$ irdb import e.db --pass-log log 2>&1 | grep -o 'rule [a-z_]*'; sqlite3 e.db 'SELECT name, detail, outcome, ops_modified FROM steps'; irdb export e.db | grep 0x
rule return_type
import||ok|0
canonicalize|canonicalize{max-iterations=10}|ok|0
my-pass|my-pass|ok|1
my-pass|my-pass|failed|0
      w: "0x010000002A"

# Other dialects are read by the opt tool.
$ "$OPT" in.mlir --lower-affine --convert-scf-to-cf --convert-to-llvm --mlir-print-ir-after-all -o final.mlir 2> log
$ irdb import f.db --pass-log log --opt "$OPT"; irdb export f.db | "$OPT" | cmp - <("$OPT" final.mlir)

# What is no log.
$ irdb import g.db --pass-log in.mlir; ls g.db
in.mlir: error: there is no whole IR dump here; a pass log is what a compiler prints on standard error with --mlir-print-ir-after-all
ls: cannot access 'g.db': No such file or directory
[2]

# A log that is taken for IR gets a hint, whether it parses or not. One dump alone is IR.
$ "$OPT" in.mlir --cse --symbol-dce --mlir-print-ir-after-all -o final.mlir 2> two.log
$ irdb import plain.db two.log
two.log:1:1: warning: this looks like a pass log; --pass-log makes a step of each dump in it
// -----// IR Dump After CSE (cse) //----- //
^
$ { echo 'Compiling in.mlir'; cat two.log; } | irdb import plain.db -
<stdin>:1:1: error: custom op 'Compiling' is unknown: name an opt tool that knows it with --opt, or print the file with --mlir-print-op-generic
Compiling in.mlir
^
<stdin>:2:1: note: this looks like a pass log; --pass-log makes a step of each dump in it
// -----// IR Dump After CSE (cse) //----- //
^
[1]
$ "$OPT" in.mlir --cse --mlir-print-ir-after-all -o final.mlir 2>&1 | irdb import plain.db -

# Output that did not end its line hides no dump.
$ sed 's|^// -----// IR Dump After Sym|[2/2] Compiling... &|' two.log | irdb import mixed.db --pass-log -
$ sqlite3 mixed.db "SELECT group_concat(name, ' ') FROM steps"
import cse symbol-dce
