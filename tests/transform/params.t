$ irdb import k.db examples/kernel.mlir
$ given() { irdb export k.db | grep -m1 -o 'given = [^}]*'; }

# Bare ops use a param without defining it. Its constant comes just before its first use.
$ irdb apply k.db -p n=4 -e '%f = structured.match ops{["func.func"]} in %root' -e 'annotate %f "given" = %n'
step 2 transform.structured.match: %f holds 2 ops
step 3 transform.param.constant: %n holds 1 param
step 4 transform.annotate: 2 modified
$ for value in -7 '5 : i8' 2.5 true cse '"a b"' '[1, 2]' f32; do
>   irdb apply k.db --quiet -p "n=$value" -e 'annotate %f "given" = %n'; given; done
given = -7 : i64
given = 5 : i8
given = 2.500000e+00 : f64
given = true
given = "cse"
given = "a b"
given = [1, 2]
given = f32
$ irdb apply k.db --quiet -p n=1 -p %n=6 -e 'annotate %f "given" = %n : !transform.any_op, !transform.any_param'; given
given = 6 : i64

# In a file it is an argument of the entry point, a constant there, or not defined at all.
$ cat > s.mlir <<'END'
> module attributes {transform.with_named_sequence} {
>   transform.named_sequence @mark(%op: !transform.any_op {transform.readonly}) {
>     transform.annotate %op "free" = %free : !transform.any_op, !transform.param<i64>
>     transform.yield
>   }
>   transform.named_sequence @__transform_main(%root: !transform.any_op, %width: !transform.param<i32>) {
>     %depth = transform.param.constant 1 : i16 -> !transform.param<i16>
>     transform.annotate %root "width" = %width : !transform.any_op, !transform.param<i32>
>     transform.annotate %root "depth" = %depth : !transform.any_op, !transform.param<i16>
>     transform.include @mark failures(propagate) (%root) : (!transform.any_op) -> ()
>     transform.yield
>   }
> }
> END
$ irdb apply k.db s.mlir --quiet -p width=8 -p depth=3 -p free=2; irdb export k.db | grep module
module attributes {depth = 3 : i16, free = 2 : i64, width = 8 : i32} {
$ irdb log k.db --script > replay.mlir; irdb import again.db examples/kernel.mlir
$ irdb apply again.db replay.mlir --quiet; diff <(irdb export k.db) <(irdb export again.db)

$ irdb apply k.db s.mlir -p free=2 2>&1 | head -1
s.mlir:6:3: error: operation expects 1 extra value bindings, but 0 were provided to the interpreter; give one with -p width=VALUE
$ irdb apply k.db s.mlir -p free=2 -p widht=8
irdb: error: the script has no param %widht; did you mean %width?
[1]
$ irdb apply k.db s.mlir -p free=2 -p width=wide
irdb: error: the param %width cannot be 'wide': that is not a value of !transform.param<i32>
[1]
$ irdb apply k.db s.mlir -p free=2 -p width=8 -p depth=100000
irdb: error: the param %depth cannot be '100000': that is not a value of !transform.param<i16>
[1]
$ irdb apply k.db s.mlir -p width=4,8
irdb: error: the param %width cannot be '4,8': that is not a number, a word or an MLIR attribute
[1]
$ irdb apply k.db s.mlir -p root=1
irdb: error: 'root' can't name a param
[2]
$ irdb apply k.db s.mlir -p width
irdb: error: -p takes NAME=VALUE, not 'width'
[2]
