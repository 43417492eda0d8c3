# An import that builds its indexes afterwards, and statements whose journals go from memory to a file.
$ python3 "$ROOT/tools/bench/generate.py" 30000 > large.mlir
$ irdb import large.db large.mlir && irdb export large.db > before.mlir
$ irdb sql large.db --write "UPDATE ops SET name = upper(name) WHERE parent; UPDATE ops SET name = lower(name) WHERE parent"
$ irdb export large.db | cmp - before.mlir
$ sqlite3 large.db "SELECT count(*) FROM sqlite_schema WHERE type = 'index' AND tbl_name IN ('ops', 'values', 'uses')"
8
$ irdb check large.db
ok
