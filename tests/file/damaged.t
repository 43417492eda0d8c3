# Files that are not irdb's, are newer, or are damaged give an error, and stay as they were.
$ cat > a.mlir <<'EOF'
> func.func @f(%n: index) {
>   scf.for %i = %n to %n step %n {
>     func.call @f(%i) : (index) -> ()
>   }
>   return
> }
> EOF
$ irdb import good.db a.mlir >/dev/null
$ irdb export missing.db
irdb: error: cannot open 'missing.db': No such file or directory
[1]
$ irdb import no/folder.db a.mlir
irdb: error: cannot create 'no/folder.db': No such file or directory
[1]
$ cp a.mlir text.db; irdb import text.db a.mlir; cmp text.db a.mlir
irdb: error: 'text.db' is not an irdb database
$ echo > byte.db; irdb import byte.db a.mlir
irdb: error: 'byte.db' is not an irdb database
[1]
$ sqlite3 other.db 'CREATE TABLE t (x)'; irdb import other.db a.mlir
irdb: error: 'other.db' is not an irdb database
[1]
$ cp good.db x.db; sqlite3 x.db 'PRAGMA user_version = 99'; irdb export x.db
irdb: error: 'x.db' has format version 99, which is newer than this irdb's 1; upgrade irdb
[1]
$ head -c 100000 good.db > x.db; irdb export x.db
irdb: error: 'x.db' is damaged: database disk image is malformed
[1]

# An empty file, as mktemp leaves, can be imported into.
$ : > empty.db; irdb import empty.db a.mlir >/dev/null; irdb check empty.db
ok

# A path is only a path.
$ irdb import ':memory:' a.mlir >/dev/null; irdb import 'file:x?mode=memory' a.mlir >/dev/null; ls -d :* file*
:memory:
file:x?mode=memory

# A view or trigger that isn't irdb's never runs. Views and indexes of one's own are fine.
$ cp good.db x.db; sqlite3 x.db 'DROP VIEW calls; CREATE VIEW calls AS WITH RECURSIVE r AS (SELECT 1 UNION ALL SELECT 1 FROM r) SELECT * FROM r'; irdb sql x.db 'SELECT count(*) FROM calls'
irdb: error: 'x.db' is damaged: VIEW calls has been dropped or altered
[1]
$ cp good.db x.db; sqlite3 x.db 'CREATE TRIGGER t AFTER INSERT ON steps BEGIN DELETE FROM ops; END'; irdb import x.db a.mlir
irdb: error: 'x.db' has a trigger that is not irdb's; drop it
[1]
$ cp good.db x.db; sqlite3 x.db 'DROP TRIGGER _uses_deleted'; irdb import x.db a.mlir
irdb: error: 'x.db' is damaged: TRIGGER _uses_deleted has been dropped or altered
[1]
$ cp good.db x.db; sqlite3 x.db 'CREATE VIEW mine AS SELECT 1; CREATE INDEX my_index ON ops (post)'; irdb check x.db
ok

# Rows that form a cycle.
$ cp good.db x.db; sqlite3 x.db "UPDATE ops SET (parent, block) = (SELECT parent, block FROM ops WHERE name = 'func.call') WHERE name = 'scf.for'"
$ irdb export x.db 2>&1 | grep error
irdb: error: op 3 is not in a block of the ops around it; `irdb check` lists what is wrong
$ irdb sql x.db --format csv 'SELECT callee IS NULL AS unresolved FROM calls'
unresolved
1
$ irdb check x.db 2>&1 | grep -m1 nesting
a.mlir:1:1: error: 'func.func' op has labels that overlap another op's; use ir_move() or ir_create() [rule nesting, op 2]

# Rows that refer to nothing.
$ cp good.db x.db; sqlite3 x.db "DELETE FROM types WHERE text = 'index'"; irdb export x.db >/dev/null
irdb: error: the IR refers to type 1, which does not exist
[1]
$ cp good.db x.db; sqlite3 x.db "UPDATE _attributes SET text = '[' WHERE kind = 'symbol'"; irdb export x.db >/dev/null
irdb: error: expected attribute value
[1]
