# Wherever a user's SQL runs, it can change the IR and its own temp tables, and nothing else.
$ irdb import good.db examples/kernel.mlir > /dev/null
$ irdb apply good.db -e '%calls = structured.match ops{["func.call"]} in %root' > /dev/null
$ irdb sql good.db --write "UPDATE ops SET name = 'arith.subf' WHERE name = 'arith.addf'" > /dev/null
$ cat > try <<'EOF'
> # Runs each line of SQL in four ways, and prints its different errors. Only the record of a failed
> # step may differ afterwards.
> state() { sqlite3 "$1" .dump | grep -v "^INSERT INTO \(steps .*'failed'\|_head \)"; }
> run() { "$@" 2>&1 > /dev/null | grep -m1 -o 'error: .*' || echo "allowed: $*"; }
> mkdir -p ops
> while read -r sql; do
>   cp good.db x.db
>   printf -- '-- @op transform.try\n-- @edits\n%s;\n' "$sql" > ops/try.sql
>   { run irdb sql x.db "$sql"
>     run irdb sql x.db --write "$sql"
>     run irdb apply x.db -e "transform.sql.exec \"$sql\""
>     run irdb apply x.db --ops ops -e 'transform.try'
>   } | sort -u
>   cmp <(state good.db) <(state x.db)
> done
> EOF

# Other files.
$ bash try <<'EOF'
> ATTACH 'other.db' AS other
> VACUUM INTO 'other.db'
> SELECT load_extension('./other')
> SELECT writefile('other.db', 'x')
> EOF
error: SQL may not attach other files
error: cannot VACUUM from within a transaction
error: SQL may not load extensions
error: no such function: writefile
$ ls other*
ls: cannot access 'other*': No such file or directory
[2]

# Settings and transactions.
$ bash try <<'EOF'
> PRAGMA writable_schema = ON
> PRAGMA main.user_version = 2
> PRAGMA journal_mode(OFF)
> SELECT * FROM pragma_wal_checkpoint
> SELECT * FROM pragma_optimize
> COMMIT
> SAVEPOINT mine
> EOF
error: this PRAGMA is not allowed: only those that describe the database are
error: this PRAGMA is not allowed: only those that describe the database are
error: this PRAGMA is not allowed: only those that describe the database are
error: no such table: pragma_wal_checkpoint
error: this PRAGMA is not allowed: only those that describe the database are
error: SQL may not control transactions: each irdb command is one already
error: SQL may not control transactions: each irdb command is one already

# The schema.
$ bash try <<'EOF'
> CREATE TABLE mine (x)
> DROP TABLE steps
> DROP TRIGGER _uses_deleted
> ALTER TABLE ops ADD COLUMN mine
> CREATE TEMP TRIGGER _mine AFTER UPDATE ON ops BEGIN SELECT 1; END
> CREATE VIRTUAL TABLE temp.pages USING dbstat
> ANALYZE
> DELETE FROM sqlite_master
> EOF
error: SQL may not change the schema
error: SQL may not change the schema
error: SQL may not change the schema
error: SQL may not change the schema
error: SQL may not change the schema
error: SQL may not change the schema
error: SQL may not change the schema
error: table sqlite_master may not be modified

# Temp tables that would hide irdb's.
$ bash try <<'EOF'
> CREATE TEMP TABLE ops (id)
> CREATE TABLE temp.[STEPS] (id)
> CREATE TEMP VIEW loops AS SELECT 1
> CREATE TEMP TABLE _suspect_op_rows (op)
> CREATE TEMP TABLE json_each (value)
> ALTER TABLE ops RENAME TO mine
> CREATE TEMP TABLE mine (id INTEGER PRIMARY KEY AUTOINCREMENT)
> EOF
error: that name is irdb's own; choose another for the temp table
error: SQL may not change the schema
error: that name is irdb's own; choose another for the temp table
error: that name is irdb's own; choose another for the temp table
error: that name is irdb's own; choose another for the temp table
error: SQL may not change the schema
error: SQL may not change the schema

# The history.
$ bash try <<'EOF'
> DELETE FROM steps
> WITH _mine AS (SELECT 1) UPDATE main.steps SET user = 'nobody'
> DELETE FROM _old_ops
> UPDATE _head SET step = 1
> INSERT INTO lineage VALUES (1, 1, 1)
> UPDATE sqlite_sequence SET seq = 0
> DELETE FROM _handles
> REPLACE INTO _handle_lists VALUES (1, 0, '[]')
> UPDATE types SET text = 'f64' WHERE text = 'f32'
> EOF
error: SQL can change only the IR: ops, "values", uses, attrs, symbols, regions, blocks and successors
error: SQL can change only the IR: ops, "values", uses, attrs, symbols, regions, blocks and successors
error: SQL can change only the IR: ops, "values", uses, attrs, symbols, regions, blocks and successors
error: SQL can change only the IR: ops, "values", uses, attrs, symbols, regions, blocks and successors
error: SQL can change only the IR: ops, "values", uses, attrs, symbols, regions, blocks and successors
error: SQL can change only the IR: ops, "values", uses, attrs, symbols, regions, blocks and successors
error: SQL can change only the IR: ops, "values", uses, attrs, symbols, regions, blocks and successors
error: SQL can change only the IR: ops, "values", uses, attrs, symbols, regions, blocks and successors
error: SQL can change only the IR: ops, "values", uses, attrs, symbols, regions, blocks and successors
