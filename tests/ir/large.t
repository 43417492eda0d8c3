# An import that builds its indexes afterwards, and statements whose journals go from memory to a file.
$ python3 "$ROOT/tools/bench/generate.py" 60000 > large.mlir
$ irdb import large.db large.mlir && irdb export large.db > before.mlir
$ irdb sql large.db --write "UPDATE ops SET name = upper(name) WHERE parent; UPDATE ops SET name = lower(name) WHERE parent"
$ irdb export large.db | cmp - before.mlir
$ sqlite3 large.db "SELECT count(*) FROM sqlite_schema WHERE type = 'index' AND tbl_name IN ('ops', 'values', 'uses')"
8
$ irdb check large.db
ok

# Its rows go in batch by batch, on another thread. Nested modules and values that are used before
# their definition get their ids out of turn, and new types and locations need the connection.
$ python3 - > tangled.mlir <<'END'
> for m in range(4):
>     print(f'"a.use"(%late{m}) : (i32) -> ()\nmodule @m{m} {{')
>     for f in range(3000):
>         print(f'func.func @f{f}(%x: tensor<{f}xi8>) {{ "a.graph"() ({{ "a.use"(%y) : (i1) -> ()')
>         print(f'%y = "a.def"() : () -> i1 loc("n{m * f}") }}) : () -> () return }}')
>     print(f'}}\n%late{m} = "a.def"() : () -> i32')
> END
$ irdb import tangled.db tangled.mlir && irdb import tangled.db large.mlir && irdb check tangled.db
ok
$ irdb export tangled.db --unit tangled | cmp - <($OPT tangled.mlir --allow-unregistered-dialect)
$ irdb export tangled.db --unit large | cmp - before.mlir
$ irdb sql tangled.db "SELECT count(*) FROM symbols JOIN ops ON id = scope WHERE ops.parent" --format csv
count(*)
12000

# A fault that is found while earlier rows are being written leaves nothing.
$ (sed '$d' large.mlir; echo 'func.func @f1(%x: i8) { return }'; echo '}') > twice.mlir
$ irdb import large.db twice.mlir --strict 2>&1 | grep -o 'error: .*named .f1.'
error: 'func.func' op is a redefinition of symbol named 'f1'
$ sed '40000s/^/) /' large.mlir > broken.mlir; irdb import large.db broken.mlir 2>&1 | grep -o '^broken.mlir:[0-9]*'
broken.mlir:39999
$ irdb export large.db | cmp - before.mlir

# So does a disk that fills once the change has outgrown the cache, and is being synced ahead.
$ python3 "$ROOT/tools/bench/generate.py" 250000 > larger.mlir
$ (ulimit -f 20000; irdb import large.db larger.mlir 2>&1) | cat
irdb: error: cannot read or write 'large.db': File too large
$ irdb export large.db | cmp - before.mlir && irdb check large.db && ls large.db*
ok
large.db
