$ irdb import k.db examples/kernel.mlir
$ stock() { sqlite3 -readonly -cmd ".load $BUILD/irdb.so" "$@"; }

# The stock shell closes without complaint, also after loading it twice.
$ stock -cmd ".load $BUILD/irdb.so" k.db "SELECT ir_print(op) FROM symbols WHERE name = 'relu'"
func.func private @relu(%x: f32) -> f32 {
  %zero = arith.constant 0.000000e+00 : f32
  %y = arith.maximumf %x, %zero : f32
  return %y : f32
}
$ stock k.db "SELECT ir_dominates(a.id, b.id), ir_dominates(b.id, a.id)
>   FROM ops AS a, ops AS b WHERE a.name = 'memref.alloc' AND b.name = 'arith.mulf'"
1|0

# Errors say what is wrong, and nothing can be edited.
$ stock k.db 'SELECT ir_print(9999)'
...there is no op 9999 in the IR
[1]
$ stock k.db 'SELECT ir_erase(3)' 2>&1 | head -1
...no such function: ir_erase

# It calls its host's SQLite, and exports only its entry point.
$ nm -D $BUILD/irdb.so | grep -E 'sqlite3|irdb_| T ' | cut -c18-
T sqlite3_irdb_init

# An open connection sees what irdb does meanwhile.
$ echo "UPDATE ops SET name = 'arith.addf' WHERE name = 'arith.maximumf'" > change.sql
$ describe="SELECT ir_describe(op) FROM locations WHERE line = 38"
$ stock k.db "$describe" '.shell irdb sql k.db --write -f change.sql' "$describe"
%y = arith.maximumf %x, %zero : f32
%y = arith.addf %x, %zero : f32

# A file of format 1 is read as it is.
$ gunzip -c "$ROOT/tests/file/formats/1.db.gz" > old.db
$ sqlite3 old.db ".load $BUILD/irdb.so" "SELECT ir_describe(op), ir_dominates(op - 1, op), length(ir_print(op)) > 0 FROM calls" "PRAGMA user_version"
%y = func.call @relu(%biased) : (f32) -> f32|1|1
1

# The extension uses the descriptions that the database keeps.
$ printf 'dialect toy\nop ping\n  fields n:i32\n  format $n `times` attr-dict\n' > toy.dialect
$ echo '"toy.ping"() <{n = 3 : i32}> : () -> ()' | IRDB_DIALECTS=. irdb import toy.db -
$ stock toy.db "SELECT ir_describe(id) FROM ops WHERE name = 'toy.ping'"
toy.ping 3 times
