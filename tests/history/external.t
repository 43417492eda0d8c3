$ irdb import k.db examples/kernel.mlir; irdb export k.db > original.mlir
$ steps() { irdb sql k.db "SELECT id, kind, outcome, ops_erased, ops_modified FROM steps"; }
$ touch_up() { irdb sql k.db --write "SELECT ir_set_attr(2, 'seen', '$1')" >/dev/null; }

# A valid edit is mentioned, can be seen, is not part of the past, and becomes a step.
$ sqlite3 k.db "UPDATE ops SET name = 'arith.divf' WHERE name = 'arith.mulf'"
$ irdb check k.db
irdb: warning: another SQLite client has edited 'k.db' since its last step; the next command that writes will record that, and `irdb undo` takes it back
ok
$ irdb log k.db | tail -1
Another client has edited the tables since; the next command that writes will record that.
$ irdb diff k.db main
--- examples/kernel.mlir @dense (step 1)
+++ examples/kernel.mlir @dense (now)
@@ -11,7 +11,7 @@
       %dot = scf.for %k = %c0 to %depth step %c1 iter_args(%sum = %zero) -> (f32) {
         %x = memref.load %input[%i, %k] : memref<8x64xf32>
         %w = memref.load %weights[%k, %j] : memref<64x32xf32>
-        %term = arith.mulf %x, %w : f32
+        %term = arith.divf %x, %w : f32
         %next = arith.addf %sum, %term : f32
         scf.yield %next : f32
       }
$ irdb export k.db --at main | cmp - original.mlir
$ touch_up 1; steps
irdb: remark: another SQLite client edited 'k.db'; that is now step 2
id  kind      outcome  ops_erased  ops_modified
--  --------  -------  ----------  ------------
 1  import    ok                0             0
 2  external  ok                0             1
 3  sql       ok                0             1
$ irdb undo k.db; irdb undo k.db; irdb export k.db | cmp - original.mlir
undid step 3 (sql)
undid step 2 (external)

# A broken one stops every write but undo and restore.
$ sqlite3 k.db "DELETE FROM ops WHERE name = 'arith.mulf'"
$ irdb check k.db
examples/kernel.mlir:17:17: error: 'arith.addf' op uses a value that does not exist, as operand #1 [rule dangling_use, op 16]
examples/kernel.mlir:16:17: error: 'arith.mulf' op does not exist, but has rows in other tables [rule op_rows, op 15]
irdb: warning: another SQLite client has edited 'k.db' since its last step; the next command that writes will record that, and `irdb undo` takes it back
[1]
$ touch_up 2
examples/kernel.mlir:17:17: error: 'arith.addf' op uses a value that does not exist, as operand #1 [rule dangling_use, op 16]
irdb: note: another SQLite client edited 'k.db' and broke the IR; take that edit back with `irdb undo`, or mend it with that client
[1]
$ irdb session k.db fork other
examples/kernel.mlir:17:17: error: 'arith.addf' op uses a value that does not exist, as operand #1 [rule dangling_use, op 16]
irdb: note: another SQLite client edited 'k.db' and broke the IR; take that edit back with `irdb undo`, or mend it with that client
[1]
$ irdb undo k.db; irdb export k.db | cmp - original.mlir; irdb check k.db
examples/kernel.mlir:17:17: warning: 'arith.addf' op uses a value that does not exist, as operand #1 [rule dangling_use, op 16]
irdb: remark: another SQLite client edited 'k.db'; that is now step 6
undid step 6 (external)
ok

# INSERT OR REPLACE deletes a row without firing its delete trigger.
$ sqlite3 k.db "INSERT OR REPLACE INTO uses SELECT op, 0, value FROM uses WHERE op = 15 AND idx = 1"
$ irdb diff k.db main | grep mulf
-        %term = arith.mulf %x, %w : f32
+        %term = arith.mulf %w, %w : f32
$ irdb restore k.db 1; irdb export k.db | cmp - original.mlir; irdb check k.db
irdb: remark: another SQLite client edited 'k.db'; that is now step 8
restored the IR and handles of step 1
ok

# Rows that form no tree can be taken back too, and don't stop a report.
$ sqlite3 k.db "UPDATE ops SET parent = 12 WHERE id = 10"
$ irdb diff k.db main
irdb: error: the parents of op 10 form a cycle, or are more than 1000
[1]
$ irdb undo k.db 2>/dev/null; irdb export k.db | cmp - original.mlir; irdb check k.db
undid step 10 (external)
ok
$ irdb report k.db | grep -c 'form a cycle'
2

# What leaves no record, or changes the record, is found.
$ damage() { cp k.db d.db; sqlite3 d.db "$@" >/dev/null; irdb check d.db; }
$ damage ".dbconfig enable_trigger off" "UPDATE ops SET name = 'arith.divf' WHERE id = 15"
irdb: error: the history doesn't lead to the present tables: they were changed in a way that left no record, as with the triggers off
[1]
$ damage "DROP TRIGGER _uses_updated"
irdb: warning: the trigger _uses_updated was dropped from 'd.db', so edits by other clients may have gone unrecorded
ok
$ damage "DROP TRIGGER _ops_updated" "UPDATE ops SET name = 'arith.divf' WHERE id = 15"
irdb: warning: the trigger _ops_updated was dropped from 'd.db', so edits by other clients may have gone unrecorded
irdb: error: the history doesn't lead to the present tables: they were changed in a way that left no record, as with the triggers off
[1]
$ damage "DELETE FROM steps WHERE id = 3"
irdb: error: step 3 is missing from the history
[1]
$ damage "UPDATE steps SET parent = 4 WHERE id = 2"
irdb: error: step 2 refers to a step that does not come before it
[1]
$ irdb log d.db | wc -l
11
$ damage "UPDATE _sessions SET head = 2"
irdb: error: the current session does not end with the last step
[1]
$ damage "UPDATE _old_ops SET name = 'arith.addf' WHERE step = 2"
irdb: error: the history doesn't lead from step 1 to the present tables: the record of it, or of step 2, has been changed
[1]

# An undo that would not arrive where it should is refused.
$ irdb sql k.db --write "UPDATE ops SET name = 'arith.subf' WHERE id = 15"
$ sqlite3 k.db "UPDATE _old_ops SET name = 'arith.addf' WHERE step = (SELECT max(id) FROM steps)"
$ irdb undo k.db
irdb: error: the history doesn't lead back to step 9; `irdb check` says where it is damaged
[1]
