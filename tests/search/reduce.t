$ mkdir "it's tmp" && export TMPDIR="$PWD/it's tmp"
$ cat > in.mlir <<'END'
> memref.global "private" @g : memref<f32> = dense<0.0>
> func.func private @callee(%x: f32) -> f32 {
>   %m = memref.get_global @g : memref<f32>
>   %y = memref.load %m[] : memref<f32>
>   return %y : f32
> }
> func.func @f(%n: index, %c: i1, %x: f32 {acme.note}) -> f32 attributes {acme.hot} {
>   %c1 = arith.constant 1 : index
>   cf.cond_br %c, ^loop(%x : f32), ^end(%x : f32)
> ^loop(%start: f32):
>   %sum = scf.for %i = %c1 to %n step %c1 iter_args(%a = %start) -> f32 {
>     %b = func.call @callee(%a) : (f32) -> f32
>     %s = math.sqrt %b fastmath<fast> : f32
>     scf.yield %s : f32
>   }
>   cf.br ^end(%sum : f32)
> ^end(%r: f32):
>   return %r : f32
> }
> END

# Symbols, branches, loops, values and attributes go. Quotes around {} do no harm.
$ irdb reduce in.mlir --run 'grep -q math.sqrt "{}"'
irdb: remark: 4 of 15 ops are left, after 26 runs
irdb: note: lines left of in.mlir: 7, 13, 16
module {
  func.func @f(%arg0: f32) {
    %0 = math.sqrt %arg0 : f32
    return
  }
}
$ irdb reduce in.mlir --run "grep -q scf.for '{}' && grep -q 'call @' {}" 2> /dev/null | tee one.mlir
module {
  func.func private @callee(f32) -> f32
  func.func @f(%arg0: index, %arg1: f32) {
    scf.for %arg2 = %arg0 to %arg0 step %arg0 {
      %0 = func.call @callee(%arg1) : (f32) -> f32
    }
    return
  }
}
$ irdb reduce in.mlir --run "grep -q scf.for '{}' && grep -q 'call @' {}" --jobs 3 2> /dev/null | cmp - one.mlir

# No candidate is invalid, and none is run twice.
$ irdb reduce in.mlir --run 'cksum < {} >> sums; cat {} >> all.mlir; echo // ----- >> all.mlir; grep -q cond_br {} && grep -q sqrt {}' > /dev/null 2>&1
$ $OPT --split-input-file all.mlir > /dev/null && sort sums | uniq -d

# The LLVM dialect's functions change their types too.
$ $OPT in.mlir --convert-scf-to-cf --convert-to-llvm | irdb reduce - --run 'grep -q intr.sqrt {}' 2> /dev/null
module {
  llvm.func @f(%arg0: f32) {
    %0 = llvm.intr.sqrt(%arg0) : (f32) -> f32
    llvm.return
  }
}

# A database stays as it is, and ops that are held as written get no made-up types.
$ cat > held.mlir <<'END'
> func.func @f(%n: i32) {
>   %a = acme.make %n
>   %b = acme.other %n
>   acme.each %i = %b {
>     %c = acme.bad %a {slow}
>     acme.see %i, %c
>   }
>   return
> }
> END
$ irdb import k.db held.mlir 2> /dev/null && cp k.db before.db
$ irdb reduce k.db --run 'grep -q acme.bad {}' -o small.mlir && cat small.mlir && cmp k.db before.db
irdb: remark: 5 of 8 ops are left, after 13 runs
irdb: note: lines left of held.mlir: 1-2, 5, 8
module {
  func.func @f(%arg0: i32) {
    %a = acme.make %arg0
    %c = acme.bad %a
    return
  }
}

# A test that needs locations gets them.
$ irdb reduce held.mlir --run 'grep -q "held.mlir.:3:" {}' 2> /dev/null | grep -c acme
1

# Commands that don't find the input interesting.
$ irdb reduce in.mlir --run 'echo no >&2; exit 3' -o never.mlir
irdb: error: the command exits with status 3 on the input
irdb: note: it said: no
irdb: note: it must exit with 0 on IR that is interesting, and the input must be
[1]
$ irdb reduce in.mlir --run 'no-such-tool {} 2> /dev/null'
irdb: error: the command cannot be run on the input: a program in it is not found (exit status 127)
[1]
$ irdb reduce in.mlir --run 'kill -SEGV $$'
irdb: error: the command crashed on the input: Segmentation fault
irdb: note: to keep a crash, make the command exit with 0 on one, as in 'TOOL {} 2>&1 | grep -q MESSAGE'
[1]
$ irdb reduce in.mlir --run 'grep -q %start {}'
irdb: error: the command exits with status 1 on the input
irdb: note: it exits with 0 on the file itself, but not once that is printed again; it must not depend on comments, layout or the names of values
[1]
$ irdb reduce in.mlir --run 'sleep 100 & echo $! > pid; wait' --timeout 1
irdb: error: the command timed out on the input, and was stopped after 1 s
[1]
$ gone() { for _ in {1..50}; do [[ $(ps -o state= -p $1) =~ ^Z?$ ]] && return; sleep 0.1; done; false; }
$ gone $(< pid)
$ irdb reduce in.mlir --run true -o ./in.mlir
irdb: error: cannot write './in.mlir': it is the input
[1]
$ irdb reduce in.mlir --run true --jobs 0
irdb: error: --jobs takes a whole number above 0, not '0'
usage: irdb reduce FILE|DB --run COMMAND [OPTIONS]; see 'irdb reduce --help'
[2]

# An interrupt keeps the best so far, and leaves nothing else.
$ irdb reduce in.mlir -o best.mlir --run 'grep -q sqrt {} || exit; grep -q memref {} || ! [ -e seen ] && touch seen && exit; echo $$ > pid; kill -INT $PPID; sleep 100' 2>&1 | cat
irdb: error: interrupted
irdb: remark: 12 of 15 ops are left, after 5 runs
irdb: note: lines left of in.mlir: 1-2, 7-9, 11-14, 16, 18
$ gone $(< pid) && grep -c sqrt best.mlir && ls -A "$TMPDIR" && ls | grep "never\|best"
1
best.mlir
