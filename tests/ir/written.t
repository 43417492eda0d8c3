# Edits of ops that are held as written.
$ cat > k.mlir <<'EOF'
> acme.func private @helper(%x: i32) -> i32 {
>   acme.return %x : i32
> }
> func.func @f(%a: i32, %b: i64) -> i32 {
>   %one = acme.add %a, %a : i32
>   %two = acme.mul %a, %one {z, a = 1} : i32
>   %3 = acme.call @helper(%two) : (i32) -> i32
>   acme.loop %i = 0 to 4 {
>     acme.use %i
>   }
>   return %3 : i32
> }
> EOF
$ irdb import k.db k.mlir 2>&1 | head -1
irdb: warning: 7 ops are held as written (7 acme): some types are unknown, there is no generic form, and such an op may have any effect
$ edit() { irdb sql k.db --write "$1" 2>&1 | grep error; true; }
$ op() { echo "(SELECT id FROM ops WHERE name = '$1')"; }
$ irdb sql k.db 'SELECT * FROM calls; SELECT op, name FROM attrs WHERE op = 6' --format csv
op,caller,callee
7,4,2
op,name
6,a
6,z

# What the text cannot say.
$ edit "INSERT INTO uses SELECT op, 2, value FROM uses WHERE op = $(op acme.add) AND idx = 0"
k.mlir:5:10: error: 'acme.add' op is held as written, and its text has 2 operands, not 3
$ edit "INSERT INTO \"values\" (op, idx, type) VALUES ($(op acme.add), 1, ir_type('i1'))"
k.mlir:5:10: error: 'acme.add' op is held as written, and its text has 1 result, not 2
$ edit "INSERT INTO regions (op, idx) VALUES ($(op acme.loop), 1)"
k.mlir:8:3: error: 'acme.loop' op is held as written, and its text has 1 region, not 2
$ edit "INSERT INTO \"values\" (block, idx) SELECT block, 1 FROM vals WHERE name = '%i'"
k.mlir:8:3: error: 'acme.loop' op is held as written, and its text has 1 region argument, not 2
$ edit "UPDATE uses SET value = (SELECT id FROM vals WHERE name = '%b') WHERE op = $(op acme.add)"
k.mlir:5:10: error: 'acme.add' op is held as written, so operand #0 cannot change from 'i32' to 'i64'
$ edit "UPDATE \"values\" SET type = ir_type('i8') WHERE op = $(op acme.call)"
k.mlir:7:8: error: 'acme.call' op is held as written, so a result cannot change from 'i32' to 'i8'
$ edit "SELECT ir_set_attr($(op acme.loop), 'hot', 'unit')"
k.mlir:8:3: error: cannot change the attribute 'hot' of 'acme.loop', which is held as written: irdb cannot tell where in its text an attribute dictionary may go
$ edit "SELECT ir_set_attr($(op acme.call), 'callee', '1')"
k.mlir:7:8: error: cannot change the attribute 'callee' of 'acme.call', which is held as written: its text needs a reference to a symbol there
$ edit "SELECT ir_create('after', id, 'acme.x : !1', ir_result(id, 0)) FROM ops WHERE name = 'acme.add'"
<sql>:1:1: error: the type of value 4 is not known, as it comes from an op that is held as written
$ irdb export k.db --generic 2>&1 | head -1
k.mlir:1:1: error: 'acme.func' is held as written, so it has no generic form; leave out --generic, or import the IR again with an opt tool or a dialect description that knows the op
$ irdb sql k.db 'SELECT count(*) FROM changes WHERE step > 1' --format csv
count(*)
0

# What it can.
$ edit "UPDATE symbols SET name = 'other one', visibility = 'nested' WHERE name = 'helper';
>       SELECT ir_set_attr($(op acme.call), 'callee', '@\"other one\"'), ir_set_attr($(op acme.mul), 'z', NULL);
>       SELECT ir_replace_uses(ir_result($(op acme.call), 0), ir_result($(op acme.mul), 0));
>       SELECT ir_clone('after', $(op acme.add), $(op acme.add))"
$ irdb apply k.db -e '%f = structured.match ops{["acme.func"]} in %root  annotate %f "hot"' > /dev/null 2>&1; irdb export k.db
module {
  acme.func nested @"other one"(%x: i32) -> i32 attributes {hot} {
    acme.return %x : i32
  }
  func.func @f(%arg0: i32, %arg1: i64) -> i32 {
    %one = acme.add %arg0, %arg0 : i32
    %one_0 = acme.add %arg0, %arg0 : i32
    %two = acme.mul %arg0, %one {a = 1 : i64} : i32
    %0 = acme.call @"other one"(%two) : (i32) -> i32
    acme.loop %i = 0 to 4 {
      acme.use %i
    }
    return %two : i32
  }
}

$ irdb diff k.db 1 | grep '^[-+] '
-  %two = acme.mul %a, %one {z, a = 1} : i32
-  %3 = acme.call @helper(%two) : (i32) -> i32
+  %one_8 = acme.add %a, %a : i32
+  %two = acme.mul %a, %one {a = 1 : i64} : i32
+  %3 = acme.call @"other one"(%two) : (i32) -> i32
-  return %3 : i32
+  return %two : i32
$ irdb report k.db -o k.html > /dev/null 2>&1; grep -q acme.loop k.html; irdb blame k.db | grep -c acme
8
$ irdb undo k.db > /dev/null 2>&1; irdb undo k.db > /dev/null 2>&1; irdb diff k.db 1; irdb check k.db
ok

# A held op of a described name keeps its traits. Only those of one text are merged.
$ cat > pure.mlir <<'EOF'
> func.func @f(%a: i32) {
>   %0 = fir.convert %a : (i32) -> i64
>   %1 = fir.convert %a : (i32) -> i64
>   %2 = fir.convert %a : (i32) -> i8
>   %3 = acme.x %a
>   %4 = acme.x %a
>   acme.use %0, %1, %2, %3, %4
>   return
> }
> EOF
$ irdb import p.db pure.mlir 2> /dev/null; irdb apply p.db -e 'apply_cse to %root' > /dev/null 2>&1; irdb export p.db | grep use
    acme.use %0, %0, %1, %2, %3

# A held transform op is not run.
$ cat > script.mlir <<'EOF'
> module attributes {transform.with_named_sequence} {
>   transform.named_sequence @__transform_main(%root: !transform.any_op) {
>     transform.annotate %root hot
>     transform.yield
>   }
> }
> EOF
$ irdb opt script.mlir --transform-interpreter 2>&1 | head -1
script.mlir:3:30: error: expected string
$ irdb import s.db script.mlir 2> /dev/null; irdb apply s.db 2>&1 | head -1
script.mlir:3:5: error: 'transform.annotate' op is held as written, and cannot be run; import --strict says why
