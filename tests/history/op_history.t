$ cat > a.mlir <<'END'
> func.func @f(%x: f32) -> f32 {
>   %a = math.exp %x : f32 loc(callsite("lib/act.py":2:3 at callsite("lib/ops.py":8:7 at "src/net.py":20:5)))
>   %b = math.log %a : f32 loc("b"(callsite(callsite("lib/act.py":3:3 at "lib/ops.py":8:7) at "src/net.py":20:5)))
>   %c = math.sin %b : f32 loc(fused<"why">["x"("src/net.py":20:9), "y"("src/net.py":20:9), "src/net.py":21:1 to :8])
>   %d = math.cos %x : f32 loc(callsite(fused["lib/act.py":4:1, callsite("lib/act.py":5:1 at "lib/ops.py":9:1)] at "src/net.py":22:1))
>   %e = math.tan %c : f32 loc(callsite("nameless" at "old/net.py":21:1))
>   return %e : f32 loc(unknown)
> }
> END
$ echo 'func.func private @g()' > b.mlir
$ irdb import k.db a.mlir b.mlir
$ stock() { sqlite3 k.db 'PRAGMA trusted_schema = OFF' "$1"; }

# Call sites nest either way, fused places share a depth, and what has no place has no frame.
$ stock "SELECT name, depth, file, line, col FROM op_history JOIN frames USING (op)
>        WHERE op BETWEEN 3 AND 8 ORDER BY op, depth, line"
math.exp|0|lib/act.py|2|3
math.exp|1|lib/ops.py|8|7
math.exp|2|src/net.py|20|5
math.log|0|lib/act.py|3|3
math.log|1|lib/ops.py|8|7
math.log|2|src/net.py|20|5
math.sin|0|src/net.py|20|9
math.sin|0|src/net.py|21|1
math.cos|0|lib/act.py|4|1
math.cos|0|lib/act.py|5|1
math.cos|1|lib/ops.py|9|1
math.cos|2|src/net.py|22|1
math.tan|0|old/net.py|21|1
$ stock 'SELECT count(DISTINCT stack) FROM _frames'
3

# A line picks all its ops, and FILE may be the tail of a path.
$ irdb export k.db --op net.py:20
%a = math.exp %x : f32
%b = math.log %a : f32
%c = math.sin %b : f32
$ irdb export k.db --op ops.py:9:1
%0 = math.cos %x : f32
$ irdb export k.db --op net.py:21; irdb export k.db --op et.py:20; irdb export k.db --op net.py:20 --unit b
irdb: error: 'net.py:21' fits several files, such as 'src/net.py' and 'old/net.py'; give more of the path
irdb: error: there is no op at 'et.py:20'
irdb: error: there is no op at 'net.py:20'
[1]
$ irdb query k.db forward-slice -p op=ops.py:8 --format csv | cut -d, -f1,4
op,unit
4,a.mlir
5,a.mlir
7,a.mlir
8,a.mlir

# An op that is gone keeps its unit and its frames, and the step that really erased it.
$ cos() { stock "SELECT unit, created, erased, place, (SELECT count(*) FROM frames WHERE op = h.op)
>                FROM op_history AS h WHERE name = 'math.cos' ORDER BY op"; }
$ irdb sql k.db --write 'SELECT ir_erase(6)' > /dev/null; cos
1|1|3|lib/act.py:4:1|4
$ irdb undo k.db > /dev/null; cos
1|1||lib/act.py:4:1|4
$ irdb redo k.db > /dev/null; cos
1|1|3|lib/act.py:4:1|4
$ irdb session k.db fork other --at 2 > /dev/null
$ irdb sql k.db --write "SELECT ir_create('before', 6, 'math.cos %1 : f32', ir_operand(6, 0))" > /dev/null; cos
1|1||lib/act.py:4:1|4
1|7||lib/act.py:4:1|4
$ irdb query k.db line-history -p line=net.py:22 --unit a
step  name    came  went  modified  count  ops         unit
----  ------  ----  ----  --------  -----  ----------  ------
   1  import     1     0         0      1  1 math.cos  a.mlir
   7  sql        1     0         0      2  2 math.cos  a.mlir
$ irdb session k.db switch main > /dev/null; cos
1|1|3|lib/act.py:4:1|4
1|7|8|lib/act.py:4:1|4
$ stock "SELECT u.name FROM op_history JOIN units AS u ON root = unit WHERE place = 'b.mlir:1:1'"
b.mlir

$ irdb query k.db line-history -p line=net.py:22
step  name    came  went  modified  count  ops         unit
----  ------  ----  ----  --------  -----  ----------  ------
   1  import     1     0         0      1  1 math.cos  a.mlir
   3  sql        0     1         0      0              a.mlir
   4  undo 3     1     0         0      1  1 math.cos  a.mlir
   5  redo 3     0     1         0      0              a.mlir
$ irdb export k.db --op net.py:22
irdb: error: there is no op at 'net.py:22' now; the query 'line-history' tells when there were some
[1]
$ irdb blame k.db --op net.py:22 | grep '^op'
op 6: math.cos at lib/act.py:4:1 (not in the IR now)
op 11: math.cos at lib/act.py:4:1 (not in the IR now)
op 11 came from op 6: math.cos at lib/act.py:4:1 (not in the IR now)
$ irdb query k.db line-history -p line=@f
irdb: error: expected FILE:LINE, saw '@f'
[2]

# 1-frames.db.gz is a.mlir without its math.cos, as format 1 had it. It gets the same frames.
$ gunzip -c "$ROOT/tests/file/formats/1-frames.db.gz" > old.db
$ all='SELECT * FROM frames WHERE op <= 8 ORDER BY op, depth, line'
$ irdb sql old.db "$all" | cmp - <(irdb sql k.db "$all")
$ irdb undo old.db > /dev/null; sqlite3 old.db "$all" | cmp - <(stock "$all")
