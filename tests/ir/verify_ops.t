# Each op is held to its description, on import and after each edit.
$ cat > a.mlir <<'EOF'
> memref.global "private" @g : memref<4xf32>
> func.func private @callee(i32) -> i32
> func.func @f(%i: i32, %x: f32, %n: index, %c: i1) -> i32 {
>   %m = memref.get_global @g : memref<4xf32>
>   %sum = arith.addf %x, %x : f32
>   %less = arith.cmpi slt, %i, %i : i32
>   %k = func.constant @callee : (i32) -> i32
>   %w = scf.while (%a = %i) : (i32) -> i32 {
>     scf.condition(%c) %a : i32
>   } do {
>   ^bb0(%b: i32):
>     scf.yield %b : i32
>   }
>   cf.br ^next(%w : i32)
> ^next(%v: i32):
>   return %i : i32
> }
> EOF
$ irdb import a.db a.mlir --strict >/dev/null
$ w() { irdb sql "${2:-a.db}" --write "$1" >/dev/null; }

# Operands: one of another type, one too few and one too many. One of the same type is fine.
$ w "UPDATE uses SET value = (SELECT id FROM vals WHERE name = '%i') WHERE op = (SELECT id FROM ops WHERE name = 'arith.addf')"
a.mlir:5:10: error: 'arith.addf' op operand 'lhs' must be 'f32' to go with 'result', not 'i32' [rule op_fields, op 6]
[1]
$ w "DELETE FROM uses WHERE idx = 1 AND op = (SELECT id FROM ops WHERE name = 'arith.addf')"
a.mlir:5:10: error: 'arith.addf' op has 1 operand, but takes (lhs, rhs) [rule op_fields, op 6]
[1]
$ w "INSERT INTO uses (op, idx, value) SELECT op, 2, value FROM uses WHERE idx = 1 AND op = (SELECT id FROM ops WHERE name = 'arith.addf')"
a.mlir:5:10: error: 'arith.addf' op has 3 operands, but takes (lhs, rhs) [rule op_fields, op 6]
[1]
$ w "UPDATE uses SET value = (SELECT id FROM vals WHERE name = '%v') WHERE op = (SELECT id FROM ops WHERE name = 'func.return')"

# Another name, and another result type.
$ w "UPDATE ops SET name = 'arith.andi' WHERE name = 'arith.addf'"
a.mlir:5:10: error: 'arith.andi' op result 'result' must be a signless integer or index, or a vector or tensor of them, not 'f32' [rule op_fields, op 6]
[1]
$ w "UPDATE \"values\" SET type = ir_type('i8') WHERE id = (SELECT id FROM vals WHERE name = '%less')"
a.mlir:6:11: error: 'arith.cmpi' op result 'result' must be 'i1' to go with 'lhs', not 'i8' [rule op_fields, op 7]
[1]

# Attributes.
$ w "SELECT ir_set_attr(id, 'predicate', '99 : i64') FROM ops WHERE name = 'arith.cmpi'"
a.mlir:6:11: error: 'arith.cmpi' op attribute 'predicate' must be of the kind 'integer_predicate', not 99 : i64 [rule op_fields, op 7]
[1]
$ w "SELECT ir_set_attr(id, 'predicate', NULL) FROM ops WHERE name = 'arith.cmpi'"
a.mlir:6:11: error: 'arith.cmpi' op needs the attribute 'predicate' [rule op_fields, op 7]
[1]

# An op is checked again when its terminator, or an argument of its block, changes.
$ w "UPDATE uses SET value = (SELECT id FROM vals WHERE name = '%x') WHERE op = (SELECT id FROM ops WHERE name = 'scf.yield')"
a.mlir:8:8: error: 'scf.while' op must yield [i32] from its second region, not [f32] [rule op_fields, op 9]
[1]
$ w "UPDATE \"values\" SET type = ir_type('i8') WHERE id = (SELECT id FROM vals WHERE name = '%b')"
a.mlir:8:8: error: 'scf.while' op needs arguments [i32] in its second region, not [i8] [rule op_fields, op 9]
[1]

# A branch is, when its operands or the arguments of its block change.
$ w "DELETE FROM uses WHERE op = (SELECT id FROM ops WHERE name = 'cf.br')"
a.mlir:14:3: error: 'cf.br' op passes () to successor 'dest', whose block takes (i32) [rule branch_type, op 12]
[1]
$ w "UPDATE \"values\" SET type = ir_type('i8') WHERE id = (SELECT id FROM vals WHERE name = '%v')"
a.mlir:14:3: error: 'cf.br' op passes (i32) to successor 'dest', whose block takes (i8) [rule branch_type, op 12]
a.mlir:16:3: error: 'func.return' op has operands that don't match the result types of the enclosing function, (i32, f32, index, i1) -> i32 [rule return_type, op 13]
[1]

# The user of a symbol is, when the symbol goes or changes.
$ w "SELECT ir_erase(op) FROM symbols WHERE name = 'callee'"
a.mlir:7:8: error: 'func.constant' op attribute 'value' names @callee, which does not exist [rule symbol_use, op 8]
[1]
$ w "SELECT ir_set_attr(op, 'function_type', '(f32) -> i32') FROM symbols WHERE name = 'callee'"
a.mlir:7:8: error: 'func.constant' op must have the type of @callee, (f32) -> i32, not (i32) -> i32 [rule op_fields, op 8]
[1]
$ w "SELECT ir_set_attr(id, 'value', '@g') FROM ops WHERE name = 'func.constant'"
a.mlir:7:8: error: 'func.constant' op attribute 'value' must name a 'func.func', but @g is a 'memref.global' [rule symbol_use, op 8]
[1]
$ irdb check a.db
ok

# A faulty op is imported with a warning, unless the import is strict.
$ cat > broken.mlir <<'EOF'
> func.func @f(%i: i32, %x: f32) {
>   %bad = "arith.addf"(%i, %i) : (i32, i32) -> i32
>   %good = arith.mulf %x, %x : f32
>   return
> }
> EOF
$ irdb import b.db broken.mlir --strict
broken.mlir:2:10: error: 'arith.addf' op result 'result' must be a float, or a vector or tensor of floats, not 'i32' [rule op_fields, op 3]
  %bad = "arith.addf"(%i, %i) : (i32, i32) -> i32
         ^
[1]
$ irdb import b.db broken.mlir >/dev/null
broken.mlir:2:10: warning: 'arith.addf' op result 'result' must be a float, or a vector or tensor of floats, not 'i32' [rule op_fields, op 3]
  %bad = "arith.addf"(%i, %i) : (i32, i32) -> i32
         ^

# It may be changed, moved and copied, and so may its copy. No other op may join it.
$ w "SELECT ir_set_attr(id, 'note', '1') FROM ops WHERE name = 'arith.addf'" b.db
$ w "SELECT ir_move('after', id, id + 1) FROM ops WHERE name = 'arith.addf'" b.db
$ w "SELECT ir_clone('after', max(id), max(id)) FROM ops WHERE name = 'arith.addf'" b.db
$ w "SELECT ir_clone('after', max(id), max(id)) FROM ops WHERE name = 'arith.addf'" b.db
$ w "UPDATE ops SET name = 'arith.muli' WHERE name = 'arith.mulf'" b.db
broken.mlir:3:11: error: 'arith.muli' op result 'result' must be a signless integer or index, or a vector or tensor of them, not 'f32' [rule op_fields, op 4]
[1]
$ irdb check b.db
broken.mlir:2:10: error: 'arith.addf' op result 'result' must be a float, or a vector or tensor of floats, not 'i32' [rule op_fields, op 3]
broken.mlir:2:10: error: 'arith.addf' op result 'result' must be a float, or a vector or tensor of floats, not 'i32' [rule op_fields, op 6]
broken.mlir:2:10: error: 'arith.addf' op result 'result' must be a float, or a vector or tensor of floats, not 'i32' [rule op_fields, op 7]
[1]

# A file of format 1 has no record of such a fault, and takes the same edits. It holds broken.mlir.
$ gunzip -c "$ROOT/tests/file/formats/1-faulty-op.db.gz" > old.db
$ w "SELECT ir_clone('after', max(id), max(id)) FROM ops WHERE name = 'arith.addf'" old.db
$ w "SELECT ir_set_attr(min(id), 'note', '1') FROM ops WHERE name = 'arith.addf'" old.db
$ w "UPDATE ops SET name = 'arith.muli' WHERE name = 'arith.mulf'" old.db
broken.mlir:3:11: error: 'arith.muli' op result 'result' must be a signless integer or index, or a vector or tensor of them, not 'f32' [rule op_fields, op 4]
[1]
$ irdb undo old.db > /dev/null
$ irdb check old.db
broken.mlir:2:10: error: 'arith.addf' op result 'result' must be a float, or a vector or tensor of floats, not 'i32' [rule op_fields, op 3]
broken.mlir:2:10: error: 'arith.addf' op result 'result' must be a float, or a vector or tensor of floats, not 'i32' [rule op_fields, op 6]
[1]

# As in MLIR, absent sizes of lists are 0, and a tensor operand may know more sizes than the result.
$ irdb opt -o /dev/null <<'EOF'
> func.func @f(%a: tensor<?xf32>, %b: tensor<4xf32>) {
>   %m = "memref.alloc"() : () -> memref<4xf32>
>   %s = "arith.addf"(%a, %b) : (tensor<?xf32>, tensor<4xf32>) -> tensor<?xf32>
>   return
> }
> EOF

# A rule for a type that the text may leave out is only a default.
$ irdb opt -o /dev/null <<'EOF'
> func.func @f(%ops: !transform.any_op, %value: !transform.any_value) {
>   %values = transform.foreach %ops : !transform.any_op -> !transform.any_value {
>   ^bb0(%op: !transform.any_op):
>     transform.yield %value : !transform.any_value
>   }
>   return
> }
> EOF

# A terminator that names no parent may end any block, whatever the function's type.
$ echo 'func.func @f(%a: i32) -> i64 { "vector.yield"(%a) : (i32) -> () }' | irdb opt | grep -c yield
1
$ echo 'func.func @f(%a: i32) -> i64 { llvm.return %a : i32 }' | irdb opt | grep -c return
1
$ echo 'func.func @f(%a: i32) -> i32 { scf.yield %a : i32 }' | irdb opt
<stdin>:1:32: error: 'scf.yield' op ...
...
[1]
