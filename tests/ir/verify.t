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
a.mlir:2:8: error: 'arith.addi' op operand #0 does not dominate this use [rule dominance, op 3]
[1]
$ sh use arith.ori %l
a.mlir:21:8: error: 'arith.ori' op operand #0 does not dominate this use [rule dominance, op 16]
[1]
$ sh use arith.ori %in
a.mlir:21:8: error: 'arith.ori' op operand #0 does not dominate this use [rule dominance, op 16]
[1]
$ sh use func.call %f
a.mlir:7:8: error: 'func.call' op has operand or result types that don't match its callee's type, (i32) -> i32 [rule call_type, op 7]
[1]
$ sh use scf.yield %f
a.mlir:10:5: error: 'scf.yield' op has operands that don't match the result types of the 'scf.if' around it [rule yield_type, op 10]
[1]
$ irdb sql a.db --write "DELETE FROM ops WHERE name = 'arith.addi'"
a.mlir:3:8: error: 'arith.muli' op uses a value that does not exist, as operand #0 [rule dangling_use, op 4]
a.mlir:3:8: error: 'arith.muli' op uses a value that does not exist, as operand #1 [rule dangling_use, op 4]
[1]
$ irdb sql a.db --write "SELECT ir_erase(id) FROM ops WHERE name = 'scf.yield' LIMIT 1"
ir_erase(id)
------------
          10
a.mlir:8:8: error: 'scf.if' op has a block with no terminator: it ends with 'arith.subi' [rule missing_terminator, op 8]
[1]
$ irdb sql a.db --write "SELECT ir_move('before', op, op + 2) FROM vals WHERE name = '%y'"
ir_move('before', op, op + 2)
-----------------------------
                            5
a.mlir:4:3: error: 'func.return' op operand #0 does not dominate this use [rule dominance, op 5]
a.mlir:4:3: error: 'func.return' op is a terminator, and must be the last operation in the parent block [rule early_terminator, op 5]
a.mlir:1:1: error: 'func.func' op has a block with no terminator: it ends with 'arith.muli' [rule missing_terminator, op 2]
[1]
$ irdb sql a.db --write "SELECT ir_create('end', block, 'arith.constant 1 : i32') FROM ops WHERE name = 'arith.addi'"
ir_create('end', block, 'arith.constant 1 : i32')
-------------------------------------------------
                                               18
a.mlir:4:3: error: 'func.return' op is a terminator, and must be the last operation in the parent block [rule early_terminator, op 5]
a.mlir:1:1: error: 'func.func' op has a block with no terminator: it ends with 'arith.constant' [rule missing_terminator, op 2]
[1]
$ irdb sql a.db --write "UPDATE \"values\" SET type = ir_type('f32') WHERE id = (SELECT id FROM vals WHERE name = '%z')"
a.mlir:3:8: error: 'arith.muli' op result 'result' must be a signless integer or index, or a vector or tensor of them, not 'f32' [rule op_fields, op 4]
a.mlir:4:3: error: 'func.return' op has operands that don't match the result types of the enclosing function, (i32) -> i32 [rule return_type, op 5]
[1]
$ irdb sql a.db --write "UPDATE \"values\" SET type = ir_type('f32') WHERE id = (SELECT id FROM vals WHERE name = '%x')"
a.mlir:1:1: error: 'func.func' op has entry block arguments that don't match its function type, (i32) -> i32 [rule function_type, op 2]
a.mlir:2:8: error: 'arith.addi' op operand 'lhs' must be 'i32' to go with 'result', not 'f32' [rule op_fields, op 3]
[1]
$ irdb sql a.db --write "UPDATE symbols SET name = 'main' WHERE name = 'twice'"
a.mlir:6:1: error: 'func.func' op is a redefinition of symbol named 'main' [rule unique_symbol, op 6]
a.mlir:7:8: error: 'func.call' op 'twice' does not reference a valid function [rule call_type, op 7]
[1]
$ irdb sql a.db --write "SELECT ir_create('before', id, 'func.func @inner() -> i32 { return %1 : i32 }', ir_operand(id, 0)) FROM ops WHERE name = 'arith.muli'"
ir_create('before', id, 'func.func @inner() -> i32 { return %1 : i32 }', ir_operand(id, 0))
-------------------------------------------------------------------------------------------
                                                                                         18
a.mlir:3:8: error: 'func.return' op using value defined outside the region, which is isolated from above, as operand #0 [rule isolation, op 19]
[1]
$ irdb sql a.db --write "UPDATE successors SET block = (SELECT block FROM ops WHERE name = 'scf.if') WHERE idx = 1"
a.mlir:14:3: error: 'cf.cond_br' op successor #1 is an entry block, which may not have predecessors [rule successors, op 12]
a.mlir:14:3: error: 'cf.cond_br' op passes () to successor 'falseDest', whose block takes (i1, i32, f32) [rule branch_type, op 12]
[1]
$ irdb sql a.db --write "UPDATE ops SET parent = 1 WHERE name = 'arith.addi'"
a.mlir:2:8: error: 'arith.addi' op is not in a block of its parent; use ir_move() or ir_create() [rule nesting, op 3]
[1]
$ irdb sql a.db --write "UPDATE ops SET post = post + 3 * (post - pre) WHERE name = 'arith.addi'"
a.mlir:2:8: error: 'arith.addi' op has labels that overlap another op's; use ir_move() or ir_create() [rule nesting, op 3]
[1]
$ irdb sql a.db --write "DELETE FROM uses WHERE idx = 0 AND op = (SELECT id FROM ops WHERE name = 'arith.addi')"
a.mlir:2:8: error: 'arith.addi' op has operands that are not numbered 0, 1, 2, ... [rule op_rows, op 3]
a.mlir:2:8: error: 'arith.addi' op has 1 operand, but takes (lhs, rhs) [rule op_fields, op 3]
[1]
$ irdb sql a.db --write "UPDATE \"values\" SET type = 'i64' WHERE id = (SELECT id FROM vals WHERE name = '%y')"
a.mlir:2:8: error: 'arith.addi' op has a result whose type is not an id in types; use ir_type() [rule op_rows, op 3]
[1]
$ irdb sql a.db --write "DELETE FROM ops WHERE parent IS NULL"
a.mlir: error: 'builtin.module' op is the root of a unit, and cannot be erased [rule op_rows, op 1]
[1]
$ irdb export a.db | cmp - before.mlir && irdb check a.db
ok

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
broken.mlir:2:8: warning: 'arith.addi' op operand #0 does not dominate this use [rule dominance, op 3]
broken.mlir:6:1: warning: 'func.func' op is a redefinition of symbol named 'f' [rule unique_symbol, op 6]
broken.mlir:3:8: warning: 'func.call' op 'missing' does not reference a valid function [rule call_type, op 4]
broken.mlir:4:3: warning: 'func.return' op has operands that don't match the result types of the enclosing function, (i32) -> i64 [rule return_type, op 5]
broken.mlir:6:1: warning: 'func.func' op has a block with no terminator: it ends with 'arith.constant' [rule missing_terminator, op 6]
$ irdb check b.db 2>&1 | grep error
broken.mlir:2:8: error: 'arith.addi' op operand #0 does not dominate this use [rule dominance, op 3]
broken.mlir:6:1: error: 'func.func' op is a redefinition of symbol named 'f' [rule unique_symbol, op 6]
broken.mlir:3:8: error: 'func.call' op 'missing' does not reference a valid function [rule call_type, op 4]
broken.mlir:4:3: error: 'func.return' op has operands that don't match the result types of the enclosing function, (i32) -> i64 [rule return_type, op 5]
broken.mlir:6:1: error: 'func.func' op has a block with no terminator: it ends with 'arith.constant' [rule missing_terminator, op 6]

# The calls that an import can judge at once are judged as `check` does.
$ cat > calls.mlir <<'EOF'
> func.func private @g(i32) -> i32
> func.func @f(%x: i32, %y: i64) {
>   %0 = call @g(%x) : (i32) -> i32
>   %1 = call @g(%y) : (i64) -> i32
>   %2 = call @g(%x) : (i32) -> i64
>   return
> }
> module {
>   func.func @h(%x: i32) {
>     %0 = call @g(%x) : (i32) -> i32
>     return
>   }
> }
> EOF
$ irdb import c.db calls.mlir 2>&1 | grep -o '^calls.mlir:[0-9]*'
calls.mlir:4
calls.mlir:5
calls.mlir:10

# It can be edited, and mended, as long as no new violation is added.
$ irdb sql b.db --write "UPDATE ops SET name = 'arith.subi' WHERE name = 'arith.addi'"
$ irdb sql b.db --write "SELECT ir_move('before', id - 1, id) AS moved FROM ops WHERE name = 'func.call'" --format csv
moved
4
$ irdb check b.db 2>&1 | grep -c dominance
0
[1]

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
ok
