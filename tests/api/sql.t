$ irdb import k.db examples/kernel.mlir
$ sql() { irdb sql k.db "$@"; }

# Formats.
$ cat > values.sql <<'END'
> SELECT 1 AS n, 0.1 + 0.2 AS real, 'a,"b"' AS text, NULL AS missing
> UNION ALL SELECT -9223372036854775808, 2.0, 'two' || char(10) || 'lines' || char(9, 27), ''
> UNION ALL SELECT 30, 1e20, '日本語', x'00ff';
> END
$ sql -f values.sql
                   n                 real  text              missing
--------------------  -------------------  ----------------  -------
                   1  0.30000000000000004  a,"b"
-9223372036854775808                  2.0  two\nlines\t\x1B
                  30                1e+20  日本語            00FF
$ sql -f values.sql --format csv | cat -T | tr '\033' E
n,real,text,missing
1,0.30000000000000004,"a,""b""",
-9223372036854775808,2.0,"two
lines^IE",""
30,1e+20,日本語,00FF
$ sql -f values.sql --format tsv | cat -T | tr '\033' E
n^Ireal^Itext^Imissing
1^I0.30000000000000004^Ia,"b"^I
-9223372036854775808^I2.0^I"two
lines^IE"^I""
30^I1e+20^I日本語^I00FF
$ sql -f values.sql --format json
[
  {"n": 1, "real": 0.30000000000000004, "text": "a,\"b\"", "missing": null},
  {"n": -9223372036854775808, "real": 2.0, "text": "two\nlines\u0009\u001b", "missing": ""},
  {"n": 30, "real": 1e+20, "text": "日本語", "missing": "00FF"}
]
$ sql "SELECT 1 AS a, 9e999 AS a, CAST(x'41ff' AS TEXT) AS \"q\"\"\"" --format json
[
  {"a": 1, "a:1": 9e999, "q\"": "A�"}
]
$ sql "SELECT '=1+1' AS '@x', -1, '-1', ' +a', 'a;=b'" --format excel | cat -v
M-oM-;M-?'@x,'-1,'-1',' +a',"'a;=b'"^M
'=1+1,-1,'-1,' +a,"a;=b"^M
$ sql "VALUES ('a\"', 'b\\'), ('alone', NULL)" --format dot
digraph {
  node [shape=box];
  "a\"" -> "b\\";
  "alone";
}
$ sql "SELECT 1, 2, 'yes' AS label" --format dot
digraph {
  node [shape=box];
  "1" -> "2" [label="yes"];
}
$ sql 'SELECT 1' --format dot
irdb: error: the dot format needs two columns: where each edge starts, and where it ends
[1]
$ sql 'SELECT 1' --format xml
irdb: error: unknown format 'xml'; use table, csv, tsv, json, excel or dot
[2]
$ for format in table csv json; do sql 'SELECT id FROM ops WHERE 0' --format $format; done
id
--
id
[]
$ sql "SELECT printf('%.300c', 'x') AS wide, 1" | tail -1 | wc -c
304
$ sql "SELECT ir_print(op) AS op FROM symbols WHERE name = 'relu'"
op
-------------------------------------------
func.func private @relu(%x: f32) -> f32 {
  %zero = arith.constant 0.000000e+00 : f32
  %y = arith.maximumf %x, %zero : f32
  return %y : f32
}

# Several statements, from anywhere.
$ sql 'CREATE TEMP TABLE t AS SELECT 1 AS a; SELECT * FROM t;; SELECT 2 AS b -- the end'
a
-
1

b
-
2
$ printf '\xef\xbb\xbf-- saved on Windows\r\nSELECT 1 AS a;\r\n' | sql -
a
-
1
$ sql $'-- a comment first\nSELECT 1 AS a'
a
-
1
$ printf 'SELECT 1' | iconv -t UTF-16 | sql -f -
<stdin>:1:1: error: the file is UTF-16 or UTF-32, or is not text; save it as UTF-8
[1]
$ printf 'SELECT 1 \0 WHERE 0' | sql -
<stdin>:1:10: error: there is a NUL byte in the SQL
SELECT 1
         ^
[1]
$ printf -- '-- a comment\rSELECT 1' | sql -
<stdin>:1:13: error: this line ends in CR alone; save the SQL with LF or CRLF
-- a comment
            ^
[1]
$ printf 'SELECT\xc2\xa01' | sql - 2>&1 | grep -o 'no-break.*'
no-break space (U+00A0), which is not a blank in SQL
$ sql -f missing.sql
irdb: error: cannot read 'missing.sql': No such file or directory
[1]
$ sql
irdb: error: give either a QUERY or -f FILE
usage: irdb sql DB QUERY|-f FILE [OPTIONS]; see 'irdb sql --help'
[2]

# Parameters are bound, and are numbers only if they plainly are.
$ for value in 8 -3 1.5 007 0x10 1e 99999999999999999999 '' "x'; DROP TABLE ops; --"; do
>   sql 'SELECT typeof(:v), :v' -p v="$value" --format csv | tail -1
> done
integer,8
integer,-3
real,1.5
text,007
text,0x10
text,1e
text,99999999999999999999
text,""
text,x'; DROP TABLE ops; --
$ sql 'SELECT ?1, @b, $c' -p 1=x -p b=y -p :c=z=z
?1  @b  $c
--  --  ---
x   y   z=z
$ sql 'SELECT 1, :forgotten'
<sql>:1:11: error: the parameter :forgotten has no value; give it one with -p forgotten=VALUE
SELECT 1, :forgotten
          ^
[1]
$ sql 'SELECT 1' -p nothing
irdb: error: -p takes NAME=VALUE, not 'nothing'
usage: irdb sql DB QUERY|-f FILE [OPTIONS]; see 'irdb sql --help'
[2]

# Errors.
$ sql $'SELECT 1 AS a;\n\n  SELECT id FROM ops WHERE WHERE'
a
-
1
<sql>:3:28: error: near "WHERE": syntax error
  SELECT id FROM ops WHERE WHERE
                           ^
[1]
$ sql 'SELECT * FROM looops'
<sql>:1:15: error: no such table: looops; did you mean 'loops'?
SELECT * FROM looops
              ^
[1]
$ sql 'SELECT o.nmae FROM ops AS o'
<sql>:1:8: error: no such column: o.nmae; did you mean 'name'?
SELECT o.nmae FROM ops AS o
       ^
[1]
$ sql 'SELECT "nmae" FROM ops'
<sql>:1:8: error: no such column: nmae; did you mean 'name'?
SELECT "nmae" FROM ops
       ^
[1]
$ sql 'SELECT ir_pirnt(1)'
<sql>:1:8: error: no such function: ir_pirnt; did you mean 'ir_print'?
SELECT ir_pirnt(1)
       ^
[1]
$ sql 'SELECT abs(-9223372036854775807 - 1)'
<sql>:1:1: error: integer overflow
SELECT abs(-9223372036854775807 - 1)
^
[1]

# Writing.
$ rename="UPDATE ops SET name = 'arith.subf' WHERE name = 'arith.mulf'"
$ cp k.db before.db
$ sql "$rename"
<sql>:1:1: error: this statement changes the IR, which needs --write
UPDATE ops SET name = 'arith.subf' WHERE name = 'arith.mulf'
^
[1]
$ sql 'SELECT ir_erase(3)'
<sql>:1:1: error: ir_erase() changes the IR, and this SQL may only read; `irdb sql` needs --write
SELECT ir_erase(3)
^
[1]
$ sql 'DELETE FROM steps'
<sql>:1:1: error: SQL can change only the IR: ops, "values", uses, attrs, symbols, regions, blocks and successors
DELETE FROM steps
^
[1]
$ sql "ATTACH 'other.db' AS other"
<sql>:1:1: error: SQL may not attach other files
ATTACH 'other.db' AS other
^
[1]
$ cmp k.db before.db
$ sql --write "$rename; DELETE FROM ops WHERE name = 'memref.alloc'" 2>&1 | head -1
examples/kernel.mlir:20:7: error: 'memref.store' op uses a value that does not exist, as operand #1 [rule dangling_use, op 18]
$ sql --write "SELECT count(*) AS multiplications FROM ops WHERE name = 'arith.mulf'"
multiplications
---------------
              1
$ sql --write "$rename; SELECT count(*) AS n, max(ir_erase(id)) FROM ops WHERE name = 'memref.dealloc';
>   SELECT count(*) AS deallocations FROM ops WHERE name = 'memref.dealloc'" | tail -3
deallocations
-------------
            0
$ sql 'SELECT id, kind, outcome, ops_erased, ops_modified FROM steps'
id  kind    outcome  ops_erased  ops_modified
--  ------  -------  ----------  ------------
 1  import  ok                0             0
 2  sql     failed            0             0
 3  sql     ok                1             1
$ irdb check k.db
ok

# Handles are tables.
$ irdb apply k.db -e '%loops = structured.match ops{["scf.for"]} in %root' > /dev/null
$ sql 'SELECT pos, trip_count FROM h_loops JOIN loops ON op = id ORDER BY pos'
pos  trip_count
---  ----------
  0          64
  1          32
  2           8
  3          32
  4           8
$ sql 'SELECT * FROM h_loop'
<sql>:1:15: error: no such table: h_loop; did you mean 'h_loops'?
SELECT * FROM h_loop
              ^
[1]

# A key that is made up for a repeated column is not that of another column.
$ echo 'module {}' | irdb import keys.db - && irdb sql keys.db --format json 'SELECT 10 AS n, 20 AS n, 30 AS "n:1"' | grep n:1
  {"n": 10, "n:2": 20, "n:1": 30}
