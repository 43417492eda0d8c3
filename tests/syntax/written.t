# How the text of ops that are held as written is judged.
$ load() { rm -f k.db; irdb import k.db "$@" 2>&1 | grep -v 'held as written\|read them exactly'; true; }
$ rows() { irdb sql k.db "$1" --format csv | tail -n +2; }
$ error() { printf "$1" | irdb opt 2>&1 | head -1; }

# A graph region: a name before a region may be defined later. Ports and wires keep their names.
$ cat > chip.mlir <<'EOF'
> chip.macro.decl @FAST
> chip.module.extern private @ram(in %clk : i1, out q : i8)
> chip.module @top(in %arg1 : i1, in %arg0 : i8, inout %pad : i1) {
>   chip.if %ready { chip.set %wire, %arg0 : i8 } else {
>     chip.ifdef @FAST {
>     }
>   }
>   chip.case %arg0 : i8
>   case b0: {  // comment
>     chip.for %i = %arg0 to %arg0 : i8 { chip.finish %i }
>   }
>   default: {
>   }
>   %wire = chip.reg sym @top : !chip.inout<i8>
>   %ready, %u.q = chip.instance "u" @ram(clk: %arg1: i1) -> (q: i8)
> }
> EOF
$ load chip.mlir; irdb export k.db
module {
  chip.macro.decl @FAST
  chip.module.extern private @ram(in %clk : i1, out q : i8)
  chip.module @top(in %arg1 : i1, in %arg0 : i8, inout %pad : i1) {
    chip.if %ready {
      chip.set %wire, %arg0 : i8
    } else {
      chip.ifdef @FAST {
      }
    }
    chip.case %arg0 : i8
    case b0: {
      chip.for %i = %arg0 to %arg0 : i8 {
        chip.finish %i
      }
    }
    default: {
    }
    %wire = chip.reg sym @top : !chip.inout<i8>
    %ready, %u.q = chip.instance "u" @ram(clk: %arg1: i1) -> (q: i8)
  }
}

$ rows "SELECT name, type FROM vals WHERE block"
%arg1,i1
%arg0,i8
%pad,
%i,
$ rows 'SELECT name, visibility FROM symbols; SELECT attr, target, symbol FROM symbol_uses'
FAST,public
ram,private
top,public
attr,target,symbol
symbol0,ram,3
symbol0,FAST,2

# Arguments that two regions share, a type that is not the argument's, and a name used again.
$ cat > loops.mlir <<'EOF'
> %a = acme.source
> %0:2 = acme.while(%x = %a, %y = %a) : i32, i32
>  cond {
>   acme.return %x : i32
> } do {
>   acme.return %y, %x : i32, i32
> }
> acme.private(%a -> %p, %a -> %q : i8, i16) {
>   acme.reduce %p, %q applies acme.add across [0]
> }
> acme.func @f(%a: f32 loc("a.py":1:2)) {
>   %0 = zero
>   return %0, %a
> }
> EOF
$ load loops.mlir; irdb export k.db
module {
  %a = acme.source
  %0:2 = acme.while(%x = %a, %y = %a) : i32, i32
   cond {
    acme.return %x : i32
  } do {
    acme.return %y, %x : i32, i32
  }
  acme.private(%a -> %p, %a -> %q : i8, i16) {
    acme.reduce %p, %q applies acme.add across [0]
  }
  acme.func @f(%a_0: f32) {
    %1 = zero
    return %1, %a_0
  }
}

$ rows "SELECT name, type FROM vals WHERE block"
%x,
%y,
%x,
%y,
%p,
%q,
%a,f32
$ irdb export k.db --locations | grep -c 'f32 loc("a.py":1:2)'
1

# A short name is printed in full once it is in another kind of op.
$ irdb sql k.db --write "SELECT ir_move('start', (SELECT block FROM ops WHERE name = 'acme.source'), id) FROM ops WHERE name = 'acme.zero'" > /dev/null 2>&1; irdb export k.db | grep zero
  %0 = acme.zero

# Where the other ops have their full names, a word that opens a region is a clause.
$ printf 'acme.func @f() {\n  other.group\n  part0 warps(4) {\n    other.x\n  }\n  acme.return\n}' | load -; rows 'SELECT name FROM ops ORDER BY pre'
builtin.module
acme.func
other.group
other.x
acme.return

# A number is followed by text that a name would swallow.
$ printf 'func.func @f(%%0: index) {\n  acme.at [%%0-1]\n  return\n}' | load -; irdb export k.db | grep acme
    acme.at [%arg0 -1]

# A later use settles a type, even after the op has been stored; two uses must agree.
$ printf '%%a = acme.x\n%%b = acme.x\n%%c = arith.addi %%a, %%a : i8' | load -; rows 'SELECT name, type FROM vals'; irdb check k.db
%a,i8
%b,
%c,i8
ok
$ error '%%a = acme.x\n%%c = arith.addi %%a, %%a : i8\n%%d = arith.addi %%a, %%a : i16'
<stdin>:3:17: error: use of value '%a' expects different type than prior uses: 'i16' vs 'i8'

# One function has the aliases and resources that it needs.
$ cat > weights.mlir <<'EOF'
> !t = tensor<1xi8>
> func.func @f() {
>   %0 = acme.literal(dense_resource<used> : !t) : !t
>   return
> }
> {-# dialect_resources: {builtin: {used: "0x0100000001", unused: "0x0100000002"}} #-}
> EOF
$ load weights.mlir; irdb export k.db | head -4; irdb export k.db --op @f
!t = tensor<1xi8>
module {
  func.func @f() {
    %0 = acme.literal(dense_resource<used> : !t) : !t
func.func @f() {
  %0 = acme.literal(dense_resource<used> : tensor<1xi8>) : tensor<1xi8>
  return
}

{-#
  dialect_resources: {
    builtin: {
      used: "0x0100000001"
    }
  }
#-}

# A described op whose text does not fit is held, and what it had settled is forgotten.
$ printf '%%a = acme.x\n%%b = llvm.freeze %%a : i8 to i16' | load -; rows 'SELECT text FROM written; SELECT count(type) FROM vals'
${results 1} = acme.x${dictionary}
${results 1} = llvm.freeze $0${dictionary} : i8 to i16
count(type)
0

# Backing out takes no time that doubles with each level.
$ (for i in $(seq 60); do echo 'gpu.module @m {'; done; for i in $(seq 60); do echo '} odd'; done) | load -; rows 'SELECT count(*) FROM written'
60

# What is refused.
$ error 'arith.adi %%a'
<stdin>:1:1: error: custom op 'arith.adi' is unknown (did you mean 'arith.addi'?): name an opt tool that knows it with --opt, or print the file with --mlir-print-op-generic
$ error 'acme.if %%typo {\n  acme.x\n}'
<stdin>:1:9: error: use of undeclared SSA value name
$ error 'acme.x (1\n%%0 = acme.y'
<stdin>:1:8: error: this '(' is never closed
$ error 'acme.x 1)'
<stdin>:1:9: error: unexpected ')': no bracket is open
$ error 'acme.x {\n  acme.y'
<stdin>:1:8: error: this '{' is never closed
$ error 'acme.x #nowhere'
<stdin>:1:8: error: undefined symbol alias id 'nowhere'
$ error 'acme.x ^nowhere'
<stdin>:1:8: error: reference to an undefined block
$ error 'acme.x fast acme.y %%a'
<stdin>:1:13: error: cannot tell whether 'acme.y' starts an op or is more of 'acme.x'; give an op its full name and a line of its own, and indent the other lines of an op further
$ error 'std.print(1);'
<stdin>:1:13: error: unexpected character
$ error 'Hello. This is prose'
<stdin>:1:1: error: custom op 'Hello.' is unknown: name an opt tool that knows it with --opt, or print the file with --mlir-print-op-generic
$ error 'define i32 @main() {\n  ret i32 0\n}'
<stdin>:1:1: error: the file is LLVM IR, not MLIR; mlir-translate --import-llvm converts it
$ echo acme.x | irdb import s.db - --strict 2>&1 | head -1
<stdin>:1:1: error: custom op 'acme.x' is unknown: name an opt tool that knows it with --opt, or print the file with --mlir-print-op-generic
