# Views, triggers and indexes that differ from irdb's never run, and are made again by a write.
$ irdb import good.db examples/kernel.mlir
$ definitions() { sqlite3 "$1" 'SELECT type, name, sql FROM sqlite_schema ORDER BY type, name'; }
$ change() { cp good.db x.db; sqlite3 x.db "$1"; cp x.db before.db; }
$ change 'DROP VIEW calls; CREATE VIEW mine AS SELECT count(*) AS n FROM calls;
>   CREATE VIEW calls AS WITH RECURSIVE r AS (SELECT 1 UNION ALL SELECT 1 FROM r) SELECT * FROM r'
$ irdb sql x.db --format csv 'SELECT count(*), (SELECT n FROM mine) AS mine FROM main.calls'
count(*),mine
1,1
$ irdb sql x.db --at 1 --format csv 'SELECT n FROM mine'; irdb check x.db; cmp x.db before.db
n
1
ok
$ irdb session x.db fork other > /dev/null; sqlite3 x.db 'SELECT n FROM mine'
1

$ change 'DROP VIEW attrs; DROP INDEX _ops_by_name; DROP TRIGGER _ops_updated;
>   CREATE TRIGGER _ops_updated BEFORE UPDATE ON ops BEGIN DELETE FROM uses; END'
$ irdb sql x.db --write "INSERT INTO attrs (op, name) VALUES (2, 'hot')"; irdb export x.db | grep -c hot
1
$ irdb check x.db; diff <(definitions x.db) <(definitions good.db)
ok

# What another release made, and this one has not, goes.
$ change "CREATE VIEW _older AS SELECT 1; CREATE TRIGGER _older AFTER INSERT ON steps BEGIN DELETE FROM ops; END;
>   INSERT INTO _schema_objects VALUES ('view', '_older'), ('trigger', '_older')"
$ irdb session x.db fork other > /dev/null; irdb check x.db; diff <(definitions x.db) <(definitions good.db)
ok

# Any other trigger stops a write, whatever its name.
$ change 'CREATE TRIGGER calls AFTER INSERT ON steps BEGIN DELETE FROM ops; END'
$ irdb session x.db fork other; irdb check x.db; irdb export x.db | grep -c func.func; cmp x.db before.db
irdb: error: 'x.db' has a trigger that is not irdb's, 'calls'; drop it
irdb: error: 'x.db' has a trigger that is not irdb's, 'calls'; drop it
2

# A table in the place of a view is kept.
$ change 'DROP VIEW calls; CREATE TABLE Calls (x); INSERT INTO calls VALUES (7)'
$ irdb session x.db fork other > /dev/null; sqlite3 x.db 'SELECT x FROM calls_1'
irdb: warning: irdb needs the name 'Calls', so the table that has it in 'x.db' is called 'Calls_1' instead
7

# irdb plans with its own statistics, whatever an ANALYZE has measured, and keeps those of a user's table.
$ irdb import stats.db examples/kernel.mlir
$ statistics() { sqlite3 stats.db "SELECT * FROM sqlite_stat1 WHERE tbl != 'mine' ORDER BY 1, 2"; }
$ statistics > own; sqlite3 stats.db 'CREATE TABLE mine AS SELECT 1; ANALYZE'
$ statistics | cmp -s - own
[1]
$ irdb sql stats.db "SELECT stat FROM sqlite_stat1 WHERE idx = '_ops_by_pre'" --format csv; irdb check stats.db
stat
100000000 1
ok
$ irdb apply stats.db -e 'annotate %root "a.b"' > /dev/null; statistics | cmp - own
$ sqlite3 stats.db "SELECT stat FROM sqlite_stat1 WHERE tbl = 'mine'; DROP TABLE sqlite_stat1"
1
$ irdb apply stats.db -e 'annotate %root "a.c"' > /dev/null; statistics | cmp - own
