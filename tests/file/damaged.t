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
irdb: error: 'x.db' has format version 99, which is newer than this irdb's 2; upgrade irdb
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

# Tables are checked by their definition.
$ altered() { cp good.db x.db; sqlite3 x.db "$@" > /dev/null; irdb export x.db > /dev/null; }
$ altered 'DROP TABLE lineage'
irdb: error: 'x.db' is damaged: its table lineage has been dropped or altered
[1]
$ altered 'DROP TABLE dims; CREATE VIEW dims (type, idx, size) AS SELECT 1, 2, 3'
irdb: error: 'x.db' is damaged: its table dims has been dropped or altered
[1]
$ altered 'ALTER TABLE _replays RENAME COLUMN symbols TO other'
irdb: error: 'x.db' is damaged: its table _replays has been dropped or altered
[1]
$ redefined() { altered '.dbconfig defensive off' "PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = replace(sql, '$2', '$3') WHERE name = '$1'"; }
$ redefined ops 'name TEXT NOT NULL' 'name TEXT NOT NULL COLLATE NOCASE'
irdb: error: 'x.db' is damaged: its table ops has been dropped or altered
[1]
$ redefined uses 'PRIMARY KEY' 'CHECK (idx < 9), PRIMARY KEY'
irdb: error: 'x.db' is damaged: its table uses has been dropped or altered
[1]
$ redefined uses '-- which operand' '-- a comment is free; to (change'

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
