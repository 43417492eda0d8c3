$ irdb import k.db examples/kernel.mlir

$ irdb shell k.db <<'END'
> -- A semicolon ends SQL, but not in a string or a comment.
> SELECT 'a;
> b' AS text, -- not here;
>   1 AS n;
> create temp table kept as select 7 as n;
> // A transform op ends with its line, unless that goes on.
> %loops = structured.match ops{["scf.for",
>                                "func.func"]} in %root
> %multiply =
>   structured.match ops{["arith.mulf"]} \
>   in %root;
> %result = get_result %multiply[0]
> .format csv
> SELECT count(*) AS loops, (SELECT n FROM kept) AS kept FROM h_loops;
> %loop = get_parent_op %multiply
> %f, %call = loop.outline %loop {func_name = "dot"}
> .query call-graph
> .undo
> .sql 'SELECT count(*) AS functions FROM functions'
> .schema uses
> SELECT count(*) AS 'no semicolon' FROM h_loop
> END
text   n
-----  -
a;\nb  1
step 2 transform.structured.match: %loops holds 7 ops
%loops:
  12  examples/kernel.mlir:13:14  %dot = scf.for %k = %c0 to %depth step %c1 iter_args(%sum = %zero) -> (f32) {...}
  11  examples/kernel.mlir:12:5  scf.for %j = %c0 to %columns step %c1 {...}
  10  examples/kernel.mlir:11:3  scf.for %i = %c0 to %rows step %c1 {...}
  22  examples/kernel.mlir:24:5  scf.for %j = %c0 to %columns step %c1 {...}
  21  examples/kernel.mlir:23:3  scf.for %i = %c0 to %rows step %c1 {...}
  and 2 more: SELECT * FROM h_loops;
step 3 transform.structured.match: %multiply holds 1 op
%multiply:
  15  examples/kernel.mlir:16:17  %term = arith.mulf %x, %w : f32
step 4 transform.get_result: %result holds 1 value
%result:
  19  %term : f32
loops,kept
7,7
step 5 transform.get_parent_op: %loop holds 1 op
%loop:
  12  examples/kernel.mlir:13:14  %dot = scf.for %k = %c0 to %depth step %c1 iter_args(%sum = %zero) -> (f32) {...}
step 6 transform.loop.outline: 8 created, 4 modified, 1 moved; %f holds 1 op; %call holds 1 op
%loop is invalid now
%loops is invalid now
%multiply is invalid now
%result is invalid now
%f:
  39  examples/kernel.mlir:13:14  func.func @dot(%input: memref<8x64xf32>, %i: index, %weights: memref<64x32xf32>, %j: index, %c0: index, %depth: index, %c1: index, %zero: f32) -> f32 {...}
%call:
  37  examples/kernel.mlir:13:14  %v31 = func.call @dot(%input, %i, %weights, %j, %c0, %depth, %c1, %zero) : (memref<8x64xf32>, index, memref<64x32xf32>, index, index, index, index, f32) -> f32
caller,callee,calls,location
dense,dot,1,examples/kernel.mlir:13:14
dense,relu,1,examples/kernel.mlir:28:12
undid step 6 (transform.loop.outline)
functions
2
CREATE TABLE uses (
    op INTEGER NOT NULL,    -- the op that has the operand
    idx INTEGER NOT NULL,   -- which operand, from 0
    value INTEGER NOT NULL, -- the value that it uses
    PRIMARY KEY (op, idx)
) WITHOUT ROWID
no semicolon
1

# A script goes on after an error, and then fails.
$ irdb shell k.db <<'END'
> SELEC 1;
> .tabels
> .format
> .export --op "@relu
> %x = structured.mtch ops{["scf.for"]} in %root
> UPDATE ops SET name = 'arith.subf' WHERE name = 'arith.mulf';
> .write on
> UPDATE ops SET name = 'arith.subf' WHERE name = 'arith.mulf';
> .quit
> SELECT 'not reached';
> END
<sql>:1:1: error: near "SELEC": syntax error
SELEC 1;
^
<stdin>:1:1: note: in this entry of the script
irdb: error: unknown command 'tabels'; did you mean 'tables'?
<stdin>:2:1: note: in this entry of the script
irdb: error: usage: .format FORMAT
<stdin>:3:1: note: in this entry of the script
irdb: error: a " is not closed
<stdin>:4:1: note: in this entry of the script
<-e>:1:6: error: custom op 'structured.mtch' is unknown (did you mean 'structured.match'?): name an opt tool that knows it with --opt, or print the file with --mlir-print-op-generic
%x = structured.mtch ops{["scf.for"]} in %root
     ^
<stdin>:5:1: note: in this entry of the script
<sql>:1:1: error: this statement changes the IR, which needs --write
UPDATE ops SET name = 'arith.subf' WHERE name = 'arith.mulf';
^
<stdin>:6:1: note: in this entry of the script
step 8 sql: 1 modified
[1]
$ printf 'SELEC 1;\nSELECT 2;\n' | irdb shell k.db --bail 2>/dev/null
[1]

$ printf '\xef\xbb\xbf.format csv\r\nSELECT 1 AS a;\r\n' | irdb shell k.db
a
1
$ printf 'SELECT 1;\n' | iconv -t UTF-16 | irdb shell k.db
irdb: error: the script is UTF-16 or is not text; save it as UTF-8
<stdin>:1:1: note: in this entry of the script
[1]
$ printf 'SELECT 1;\n' | iconv -t UTF-16BE | irdb shell k.db
irdb: error: the script is UTF-16 or is not text; save it as UTF-8
<stdin>:1:1: note: in this entry of the script
[1]
$ printf -- '-- a comment\rSELECT 1;\r' | irdb shell k.db
irdb: error: a line ends in CR alone; save the script with LF or CRLF
<stdin>:1:1: note: in this entry of the script
[1]
$ echo .help | irdb shell k.db | grep -o '^\.\(export\|undo\|tables\|shell\) '
.export
.undo
.tables
$ echo .tables | irdb shell k.db --format csv | grep ^uses
uses,op idx value
