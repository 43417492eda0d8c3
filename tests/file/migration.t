# 1-extended.db.gz has two units, of which one is broken, a step to redo, a second session, and a
# table, a column, an index and a view of a user's.
$ gunzip -c "$ROOT/tests/file/formats/1-extended.db.gz" > old.db
$ format() { sqlite3 "$1" 'PRAGMA user_version'; }
$ dims() { irdb sql "$@" --format csv 'SELECT text, idx, dims.size FROM dims JOIN types ON id = type ORDER BY 1, 2'; }

# Reading leaves it alone, and needs no right to write. Root has to give that up.
$ limited() { if [ $EUID = 0 ]; then setpriv --bounding-set -all --inh-caps -all irdb "$@"; else irdb "$@"; fi; }
$ checked() { limited check "$1" 2>&1 | grep error: | sed 's/^broken.mlir:2:8: .*/only the broken unit is at fault/'; }
$ read_all() {
>   for step in 1 2 3 4 5 6 7 8 9; do limited export "$1" --unit shapes --locations --at $step; done
>   limited sql "$1" 'SELECT * FROM h_loop; SELECT * FROM my_loops; SELECT * FROM notes; SELECT * FROM dims'
>   limited diff "$1" 1 other; limited blame "$1" --unit shapes | tr -s ' '; limited handles "$1"
>   limited report "$1" | grep -c '</html>'; checked "$1"
> }
$ mkdir shelf; cp old.db shelf/k.db; chmod a-w shelf/k.db shelf; read_all shelf/k.db > before.txt; tail -2 before.txt
1
only the broken unit is at fault
$ limited redo shelf/k.db; chmod u+w shelf; cmp old.db shelf/k.db; ls shelf
irdb: error: cannot write 'shelf/k.db': the file is read-only
k.db
$ cp old.db k.db; read_all k.db | cmp - before.txt; cmp old.db k.db
$ dims k.db
text,idx,size
memref<2xi32>,0,2
memref<4x?xf32>,0,4
memref<4x?xf32>,1,
tensor<2xi32>,0,2
tensor<?x8xf32>,0,
tensor<?x8xf32>,1,8
vector<[4]x2xi8>,0,
vector<[4]x2xi8>,1,2
$ irdb export k.db --unit shapes | irdb import new.db -; dims new.db | cmp - <(dims k.db --at 1)
$ cp old.db wal.db; sqlite3 wal.db 'PRAGMA journal_mode = WAL'; read_all wal.db | cmp - before.txt; format wal.db
wal
1

# So does a write that leaves nothing behind.
$ irdb apply k.db --unit shapes --dry-run -e 'annotate %loop "hot"' | tail -1
this was a dry run: nothing is kept
$ irdb apply k.db --unit shapes -e 'annotate %none "hot"' 2> /dev/null || irdb import k.db none.mlir 2> /dev/null || cmp old.db k.db

# An attempt that is logged is a write.
$ irdb sql k.db --write 'UPDATE "values" SET type = NULL WHERE id = 1' 2>&1 | grep -c 'not an id in types'; format k.db
1
2

# The history goes on across the migration.
$ cp old.db k.db; irdb redo k.db; format k.db; irdb export k.db --unit shapes | grep -c arith.divf
redid step 5 (sql)
2
1
$ irdb undo k.db; read_all k.db | cmp - before.txt
undid step 5 (sql)
$ irdb session k.db switch other; irdb export k.db --unit shapes | grep -c 'private @pick'
switched to session 'other'
1

# So does another client's edit that was waiting to become a step.
$ cp old.db k.db; sqlite3 k.db "UPDATE ops SET name = 'arith.subf' WHERE name = 'arith.mulf'"
$ irdb undo k.db; checked k.db
irdb: remark: another SQLite client edited 'k.db'; that is now step 10
undid step 10 (external)
only the broken unit is at fault

# Writers that race.
$ cp old.db k.db; for name in a b c d; do irdb session k.db fork $name > /dev/null & dims k.db > $name.csv & done; wait
$ irdb sql k.db --format csv 'SELECT count(*) AS n FROM sessions'; checked k.db; cat ?.csv | wc -l
n
6
only the broken unit is at fault
36

# What a user has under a name that format 2 needs is kept.
$ cp old.db k.db; sqlite3 k.db 'CREATE TABLE dims (x); INSERT INTO dims VALUES (7); CREATE VIEW dims_1 AS SELECT x FROM dims'
$ irdb redo k.db > /dev/null; sqlite3 k.db 'SELECT * FROM dims_1, dims_2'
irdb: warning: irdb needs the name 'dims', so the table that has it in 'k.db' is called 'dims_2' instead
7|7
$ cp old.db k.db; sqlite3 k.db 'CREATE VIEW "dims" AS SELECT 7 AS x'; irdb sql k.db --format csv 'SELECT x FROM dims_1'
irdb: warning: irdb needs the name 'dims', so the view that has it in 'k.db' is called 'dims_1' instead
x
7

# Damage is not migrated.
$ cp old.db k.db; sqlite3 k.db 'DROP TABLE lineage'; irdb redo k.db
irdb: error: 'k.db' is damaged: its table lineage has been dropped or altered
[1]
$ cp old.db k.db; sqlite3 k.db 'ALTER TABLE _replays RENAME COLUMN symbols TO other'; irdb redo k.db; format k.db
irdb: error: 'k.db' is damaged: its table _replays has been dropped or altered
1
