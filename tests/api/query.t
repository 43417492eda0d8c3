$ cat > q.mlir <<'END'
> func.func @main(%n: index, %flag: i1, %m: memref<4xi32>) -> i32 {
>   %c0 = arith.constant 0 : index
>   %c1 = arith.constant 1 : index
>   %a0 = arith.constant 10 : i32
>   %b0 = arith.constant 20 : i32
>   %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %a0, %b = %b0) -> (i32, i32) {
>     %a1 = arith.addi %a, %a : i32
>     %b1 = arith.muli %b, %b : i32
>     scf.yield %a1, %b1 : i32, i32
>   }
>   %unused = arith.subi %r#0, %r#0 : i32
>   %also = arith.xori %unused, %unused : i32
>   scf.if %flag {
>     %loaded = memref.load %m[%c0] : memref<4xi32>
>   }
>   scf.if %flag {
>     memref.store %a0, %m[%c0] : memref<4xi32>
>   }
>   cf.cond_br %flag, ^bb1, ^bb2(%r#1 : i32)
> ^bb1:
>   %called = func.call @used() : () -> i32
>   cf.br ^bb2(%called : i32)
> ^bb2(%out: i32):
>   return %out : i32
> }
> func.func private @used() -> i32
> func.func private @ping() {
>   func.call @pong() : () -> ()
>   func.call @pong() : () -> ()
>   return
> }
> func.func private @pong() {
>   func.call @ping() : () -> ()
>   return
> }
> func.func @buffers(%n: index) {
>   %dynamic = memref.alloc(%n) : memref<?xf32>
>   %bits = memref.alloca() : memref<3xi1>
>   %complex = memref.alloc() : memref<10xcomplex<f64>>
>   %vectors = memref.alloc() : memref<4xvector<4xf16>>
>   affine.for %i = 0 to 4 {
>     affine.for %j = 0 to 10 step 3 {
>       affine.for %k = 0 to %n {
>         "test.use"(%dynamic, %bits, %complex, %vectors)
>             : (memref<?xf32>, memref<3xi1>, memref<10xcomplex<f64>>, memref<4xvector<4xf16>>) -> ()
>       }
>     }
>   }
>   return
> }
> END
$ irdb import q.db q.mlir
$ query() { irdb query q.db "$@"; }

$ query op-histogram -p function=@ping
function  name         count  location
--------  -----------  -----  -----------
ping      func.call        2  q.mlir:27:1
ping      func.return      1  q.mlir:27:1
$ query call-graph
caller  callee  calls  location
------  ------  -----  ------------
main    used        1  q.mlir:21:13
ping    pong        2  q.mlir:28:3
pong    ping        1  q.mlir:33:3

# Calling each other keeps no functions alive.
$ query dead-functions
op  function  ops  location
--  --------  ---  -----------
24  ping        3  q.mlir:27:1
28  pong        2  q.mlir:32:1

# An op that only dead ops use is dead, and so is a region that only reads.
$ query dead-ops
op  name        function  location
--  ----------  --------  ------------
11  arith.subi  main      q.mlir:11:13
12  arith.xori  main      q.mlir:12:11
13  scf.if      main      q.mlir:13:3

$ query loop-nests
op  function  loop            depth  trip_count  total_trips  location
--  --------  --------------  -----  ----------  -----------  -----------
 7  main      scf.for             1                           q.mlir:6:10
36  buffers   affine.for          1           4            4  q.mlir:41:3
37  buffers     affine.for        2           4           16  q.mlir:42:5
38  buffers       affine.for      3                           q.mlir:43:7
$ query allocations
op  name           type                     bytes  function  location
--  -------------  -----------------------  -----  --------  ------------
34  memref.alloc   memref<10xcomplex<f64>>    160  buffers   q.mlir:39:14
35  memref.alloc   memref<4xvector<4xf16>>     32  buffers   q.mlir:40:14
33  memref.alloca  memref<3xi1>                 3  buffers   q.mlir:38:11
32  memref.alloc   memref<?xf32>                   buffers   q.mlir:37:14
$ query control-flow
source      target      label  location
----------  ----------  -----  -----------
@main ^bb0  @main ^bb1  true   q.mlir:19:3
@main ^bb0  @main ^bb2  false  q.mlir:19:3
@main ^bb1  @main ^bb2         q.mlir:22:3
$ query control-flow -p function=used
source  target  label  location
------  ------  -----  --------

# A slice keeps the values that a loop carries apart, and follows branches.
$ query backward-slice -p op=q.mlir:11
op  location     text
--  -----------  ----------------------------------------------------------------------------------------------
 3  q.mlir:2:9   %c0 = arith.constant 0 : index
 4  q.mlir:3:9   %c1 = arith.constant 1 : index
 5  q.mlir:4:9   %a0 = arith.constant 10 : i32
 7  q.mlir:6:10  %r#0, %r#1 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %a0, %b = %b0) -> (i32, i32) {...}
 8  q.mlir:7:11  %a1 = arith.addi %a, %a : i32
$ query backward-slice -p op=:24:3
op  location      text
--  ------------  ----------------------------------------------------------------------------------------------
 3  q.mlir:2:9    %c0 = arith.constant 0 : index
 4  q.mlir:3:9    %c1 = arith.constant 1 : index
 6  q.mlir:5:9    %b0 = arith.constant 20 : i32
 7  q.mlir:6:10   %r#0, %r#1 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %a0, %b = %b0) -> (i32, i32) {...}
 9  q.mlir:8:11   %b1 = arith.muli %b, %b : i32
20  q.mlir:21:13  %called = func.call @used() : () -> i32
$ query forward-slice -p op=q.mlir:5
op  location     text
--  -----------  ----------------------------------------------------------------------------------------------
 7  q.mlir:6:10  %r#0, %r#1 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %a0, %b = %b0) -> (i32, i32) {...}
 9  q.mlir:8:11  %b1 = arith.muli %b, %b : i32
10  q.mlir:9:5   scf.yield %a1, %b1 : i32, i32
19  q.mlir:19:3  cf.cond_br %flag, ^bb1, ^bb2(%r#1 : i32)
22  q.mlir:24:3  func.return %out : i32
$ query forward-slice -p op=@ping
op  location  text
--  --------  ----

$ query forward-slice
irdb: error: the query 'forward-slice' needs -p op=ID, @SYMBOL or FILE:LINE
[2]
$ query forward-slice -p op=q.mlir:999
irdb: error: there is no op at 'q.mlir:999'
[1]
$ query forward-slice -p op=999
irdb: error: there is no op 999 in the IR
[1]
$ query loop-nests -p fucntion=main
irdb: error: the query 'loop-nests' has no parameter 'fucntion'
[2]
$ query dead-op
irdb: error: there is no query 'dead-op'; did you mean 'dead-ops'?
[1]
$ query dead-ops --source | cmp - $ROOT/sql/api/queries/dead-ops.sql

# The views behind them need no extension.
$ sqlite3 q.db "SELECT idx, o.name, type, producer_name, e.name
>   FROM operands AS o JOIN enclosing AS e USING (op) JOIN locations USING (op) WHERE line = 17"
0|%a0|i32|arith.constant|main
1|%m|memref<4xi32>||main
2|%c0|index|arith.constant|main
$ sqlite3 q.db 'SELECT name, visibility, type, is_declaration FROM functions ORDER BY op LIMIT 2'
main|public|(index, i1, memref<4xi32>) -> i32|0
used|private|() -> i32|1

# With several units, rows name theirs, and --unit picks one.
$ irdb import twice.db examples/kernel.mlir examples/kernel.mlir 2> /dev/null
$ irdb query twice.db forward-slice -p op=kernel.mlir:20 --format csv
op,location,text,unit
$ irdb query twice.db call-graph
caller  callee  calls  location                    unit
------  ------  -----  --------------------------  ----------------------
dense   relu        1  examples/kernel.mlir:28:12  examples/kernel.mlir
dense   relu        1  examples/kernel.mlir:28:12  examples/kernel.mlir~2
$ irdb query twice.db forward-slice -p op=kernel.mlir:17 --unit kernel.mlir~2 --format csv | cut -d, -f1 | paste -sd' '
op 47 51 52 53
