# A write that adds a violation is refused, with the rule and the op, and changes nothing.
$ cat > a.mlir <<'EOF'
> func.func @twice(%x: i32) -> i32 {
>   %y = arith.addi %x, %x : i32
>   %z = arith.muli %y, %y : i32
>   return %z : i32
> }
> func.func @main(%c: i1, %n: i32, %f: f32) -> i32 {
>   %r = call @twice(%n) : (i32) -> i32
>   %s = scf.if %c -> i32 {
>     %in = arith.subi %r, %n : i32
>     scf.yield %in : i32
>   } else {
>     scf.yield %r : i32
>   }
>   cf.cond_br %c, ^left, ^right
> ^left:
>   %l = arith.andi %s, %s : i32
>   cf.br ^join
> ^right:
>   cf.br ^join
> ^join:
>   %j = arith.ori %s, %s : i32
>   return %j : i32
> }
> EOF
$ irdb import a.db a.mlir >/dev/null && irdb export a.db > before.mlir
$ cat > use <<'EOF'
> irdb sql a.db --write -p op="$1" -p value="$2" "UPDATE uses SET value = (SELECT id FROM vals WHERE name = :value)
>   WHERE idx = 0 AND op = (SELECT min(id) FROM ops WHERE name = :op)"
> EOF
$ sh use arith.addi %z
$ sh use arith.ori %l
$ sh use arith.ori %in
$ sh use func.call %f
$ sh use scf.yield %f
$ irdb sql a.db --write "DELETE FROM ops WHERE name = 'arith.addi'"
$ irdb sql a.db --write "SELECT ir_erase(id) FROM ops WHERE name = 'scf.yield' LIMIT 1"
$ irdb sql a.db --write "SELECT ir_move('before', op, op + 2) FROM vals WHERE name = '%y'"
$ irdb sql a.db --write "SELECT ir_create('end', block, 'arith.constant 1 : i32') FROM ops WHERE name = 'arith.addi'"
$ irdb sql a.db --write "UPDATE \"values\" SET type = ir_type('f32') WHERE id = (SELECT id FROM vals WHERE name = '%z')"
$ irdb sql a.db --write "UPDATE \"values\" SET type = ir_type('f32') WHERE id = (SELECT id FROM vals WHERE name = '%x')"
$ irdb sql a.db --write "UPDATE symbols SET name = 'main' WHERE name = 'twice'"
$ irdb sql a.db --write "SELECT ir_create('before', id, 'func.func @inner() -> i32 { return %1 : i32 }', ir_operand(id, 0)) FROM ops WHERE name = 'arith.muli'"
$ irdb sql a.db --write "UPDATE successors SET block = (SELECT block FROM ops WHERE name = 'scf.if') WHERE idx = 1"
$ irdb sql a.db --write "UPDATE ops SET parent = 1 WHERE name = 'arith.addi'"
$ irdb sql a.db --write "UPDATE ops SET post = post + (3 << 32) WHERE name = 'arith.addi'"
$ irdb sql a.db --write "DELETE FROM uses WHERE idx = 0 AND op = (SELECT id FROM ops WHERE name = 'arith.addi')"
$ irdb sql a.db --write "UPDATE \"values\" SET type = 'i64' WHERE id = (SELECT id FROM vals WHERE name = '%y')"
$ irdb sql a.db --write "DELETE FROM ops WHERE parent IS NULL"
$ irdb export a.db | cmp - before.mlir && irdb check a.db

# IR that parses but doesn't verify is stored, with a warning.
$ cat > broken.mlir <<'EOF'
> func.func @f(%x: i32) -> i64 {
>   %a = arith.addi %b, %x : i32
>   %b = func.call @missing() : () -> i32
>   return %a : i32
> }
> func.func @f() {
>   %c = arith.constant 0 : i32
> }
> EOF
$ irdb import b.db broken.mlir 2>&1 | grep warning
$ irdb check b.db 2>&1 | grep error

# It can be edited, and mended, as long as no new violation is added.
$ irdb sql b.db --write "UPDATE ops SET name = 'arith.subi' WHERE name = 'arith.addi'"
$ irdb sql b.db --write "SELECT ir_move('before', id - 1, id) AS moved FROM ops WHERE name = 'func.call'" --format csv
$ irdb check b.db 2>&1 | grep -c dominance

# An unknown op may be a terminator, and its region may be a graph.
$ cat > graph.mlir <<'EOF'
> "hw.module"() ({
>   %a = "comb.not"(%b) : (i1) -> i1
>   %b = "seq.reg"(%a) : (i1) -> i1
> }) : () -> ()
> func.func @f() {
>   "my.stop"() : () -> ()
> }
> EOF
$ irdb import g.db graph.mlir >/dev/null && irdb check g.db
