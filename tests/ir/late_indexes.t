# A large import into empty tables lays out the pages of its indexes itself. SQLite must find them
# right, and defined as after a small import.
$ python3 "$ROOT/tools/bench/generate.py" 26000 > large.mlir; echo 'module {}' > small.mlir
$ schema() { sqlite3 "$1" "PRAGMA integrity_check; SELECT name, tbl_name, sql FROM sqlite_schema ORDER BY name; SELECT * FROM sqlite_stat1 ORDER BY 1, 2"; }
$ irdb import small.db small.mlir && schema small.db > expected && head -1 expected
ok
$ irdb import large.db large.mlir && schema large.db | cmp - expected

# In a file with free pages, after an input that was taken back.
$ rm large.db; sqlite3 large.db "CREATE TABLE t AS SELECT randomblob(8000000); DROP TABLE t"
$ (cat large.mlir; echo ')') > broken.mlir
$ irdb import large.db broken.mlir large.mlir --keep-going 2>&1 | tail -1
irdb: note: left out: broken.mlir
$ schema large.db | cmp - expected && irdb check large.db
ok

# SQLite makes them if the file is of another kind, or a key is too long for a page.
$ sqlite3 wal.db "PRAGMA journal_mode = WAL" && irdb import wal.db large.mlir && schema wal.db | cmp - expected
wal
$ sqlite3 vacuum.db "PRAGMA auto_vacuum = FULL; VACUUM" && irdb import vacuum.db large.mlir && schema vacuum.db | cmp - expected
$ (cat large.mlir; printf '"a.%02000d"() : () -> ()\n' 0) > long.mlir
$ irdb import long.db long.mlir && schema long.db | cmp - expected

# It fills the table `uses` if a user has added to that.
$ for addition in 'CREATE INDEX mine ON uses (idx)' 'ALTER TABLE uses ADD mine DEFAULT 7'; do
>   : > mine.db; irdb import mine.db broken.mlir 2> /dev/null; sqlite3 mine.db "$addition"
>   irdb import mine.db large.mlir && sqlite3 mine.db 'PRAGMA integrity_check'
>   cmp <(irdb export mine.db) <(irdb export large.db)
> done
ok
ok

# A disk may fill up among those pages.
$ (ulimit -f 5000; irdb import full.db large.mlir 2>&1) | cat; ls | grep -c full.db
irdb: error: cannot read or write 'full.db': File too large
0
[1]
