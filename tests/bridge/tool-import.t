# Importing what only the opt tool reads.
$ export IRDB_OPT=$OPT
$ cat > 'my "ops".mlir' <<'END'
> func.func @f(%x: tensor<?xindex>, %n: i32) -> index {
>   %rank = shape.rank %x : tensor<?xindex> -> index
>   %sum, %overflow = arith.addui_extended %n, %n : i32, i1
>   %pair:2 = arith.mului_extended %n, %sum : i32
>   return %rank : index
> }
> END
$ irdb import a.db 'my "ops".mlir'
$ irdb sql a.db --format tsv "SELECT o.name, file, line, col FROM ops AS o JOIN locations ON op = o.id ORDER BY pre"
name	file	line	col
builtin.module	my "ops".mlir	0	0
func.func	my "ops".mlir	1	1
shape.rank	my "ops".mlir	2	11
arith.addui_extended	my "ops".mlir	3	21
arith.mului_extended	my "ops".mlir	4	13
func.return	my "ops".mlir	5	3
$ irdb sql a.db --format csv "SELECT group_concat(name, ' ') AS names FROM (SELECT name FROM vals ORDER BY name)"
names
%n %overflow %pair#0 %pair#1 %rank %sum %x
$ irdb sql a.db --format csv "SELECT engine GLOB 'mlir-opt-22 22.*' AS is_the_tool FROM steps"
is_the_tool
1

# Export needs no tool.
$ IRDB_OPT=none irdb export a.db | grep shape.rank
    %0 = "shape.rank"(%arg0) : (tensor<?xindex>) -> index

# Bytecode, from a file and from standard input.
$ $OPT 'my "ops".mlir' --emit-bytecode -o ops.mlirbc
$ irdb import b.db ops.mlirbc - < ops.mlirbc
$ irdb sql b.db --format tsv "SELECT file, line FROM ops JOIN locations ON op = id WHERE name = 'shape.rank'"
file	line
my "ops".mlir	2
my "ops".mlir	2

# Each chunk keeps its lines, and only those that need the tool go to it. A location that the text
# spells out stays as it is.
$ printf '\xef\xbb\xbf"t.a"() : () -> ()\r\n// -----\r\n%%z = shape.const_size 1\r\n"t.b"() : () -> () loc("<stdin>":70:7)' | irdb import c.db --split-input-file -
$ irdb sql c.db --format tsv "SELECT o.name, file, line, col FROM ops AS o JOIN locations ON op = o.id WHERE parent ORDER BY pre"
name	file	line	col
t.a	<stdin>	1	1
shape.const_size	<stdin>	3	6
t.b	<stdin>	70	7
$ irdb sql c.db --format csv "SELECT engine = 'sql' AS is_native FROM steps"
is_native
1
0

# The tool's diagnostics point into the user's file.
$ printf '// -----\n\n%%z = shape.assuming_all\n' > bad.mlir
$ irdb import d.db --split-input-file bad.mlir
bad.mlir:3:6: error: 'shape.assuming_all' op no operands specified
%z = shape.assuming_all
     ^
irdb: note: reported by the opt tool 'mlir-opt-22'
[1]
$ irdb import d.db --opt no-such-opt 'my "ops".mlir'
my "ops".mlir:1:1: error: cannot run the opt tool 'no-such-opt': No such file or directory
func.func @f(%x: tensor<?xindex>, %n: i32) -> index {
^
[1]
$ ls d.db
ls: cannot access 'd.db': No such file or directory
[2]

# Any temporary folder will do, and is left empty.
$ mkdir 'a, b' && TMPDIR="$PWD/a, b" irdb apply a.db -e '%f = apply_registered_pass "cse" to %root : (!transform.any_op) -> !transform.any_op' > /dev/null
$ ls -A 'a, b'

# Comments that are meant for --verify-diagnostics draw no complaint, and strings stay as they are.
$ printf '// expected-error @below {{no}}\n%%z = shape.const_size 1 {s = "// expected-note"}\n' | irdb import e.db -
$ irdb sql e.db --format csv "SELECT value FROM attrs WHERE name = 's'"
value
// expected-note

# A tool that is more lenient than irdb has its way. If it refuses too, the error is irdb's.
$ echo '%c = arith.constant 1 : i32 ; %d = arith.addi %c %c : i32' | sed 's/; /\n/' > lax.mlir
$ irdb import lax.db lax.mlir 2>&1 | head -1
lax.mlir:2:20: error: expected ','
$ printf '#!/bin/sh\nfor a; do [ -f "$a" ] && sed -i "s/%%c %%c/%%c, %%c/" "$a"; done\nexec "%s" "$@"\n' "$OPT" > lenient; chmod +x lenient
$ irdb import lax.db lax.mlir --opt ./lenient && irdb export lax.db | grep addi
  %0 = arith.addi %c1_i32, %c1_i32 : i32
