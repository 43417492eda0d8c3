# Large edits keep their old rows without the triggers. `check` holds those rows to the checksums.
$ python3 - > many.mlir <<'END'
> for f in range(2100):
>     print(f'''func.func @f{f}(%n: index, %m: memref<?xindex>) {{
>     scf.for %i = %n to %n step %n {{
>       %a = arith.muli %n, %n : index
>       %b = arith.muli %n, %n : index
>       %dead = arith.addi %i, %i : index
>       memref.store %a, %m[%b] : memref<?xindex> }}
>     cf.br ^end ^end: return }}''')
> END
$ irdb import k.db many.mlir && irdb export k.db > before.mlir
$ irdb apply k.db -e 'apply_dce to %root
> apply_cse to %root
> %loops = structured.match ops{["scf.for"]} in %root
> apply_licm to %loops'
step 2 transform.apply_dce: 2100 erased
step 3 transform.apply_cse: 2100 erased, 2100 modified
step 4 transform.structured.match: %loops holds 2100 ops
step 5 transform.apply_licm: 2100 moved
$ irdb export k.db > after.mlir
$ irdb sql k.db --write "SELECT count(ir_erase(op)) FROM symbols" > /dev/null 2>&1
$ sqlite3 k.db 'SELECT count(*) FROM symbols; SELECT count(*) FROM ops; SELECT count(*) FROM "values"'
0
1
0
$ irdb undo k.db > /dev/null && irdb export k.db | cmp - after.mlir
$ irdb undo k.db > /dev/null && irdb export k.db | cmp - before.mlir
$ irdb export k.db --at 5 | cmp - after.mlir
$ irdb check k.db
ok

# The undo of one large step did the opposite to the same ops, and sees a damaged old row.
$ irdb import one.db many.mlir && irdb rewrite one.db 'arith.muli($a, _) -> arith.subi($a, $a)'
step 2 transform.pattern.rewrite: 4200 matches; 4200 created, 4200 erased
$ cp one.db damaged.db && irdb undo one.db > /dev/null && irdb export one.db | cmp - before.mlir
$ irdb sql one.db --format csv "SELECT change, name, count(*) AS ops
>   FROM changes JOIN op_history USING (op) WHERE step = 3 GROUP BY 1, 2"
change,name,ops
created,arith.muli,4200
erased,arith.subi,4200
$ irdb check one.db
ok
$ sqlite3 damaged.db "UPDATE _old_uses SET value = 1 WHERE existed AND op > 5000" && irdb undo damaged.db
irdb: error: the history doesn't lead back to step 1; `irdb check` says where it is damaged
[1]

# A switch passes over an edit that was undone: it doesn't even read that step's old rows.
$ irdb session k.db fork other > /dev/null
$ irdb sql k.db --write "SELECT ir_set_attr(op, 'seen', 'unit') FROM symbols WHERE name = 'f1'" > /dev/null 2>&1
$ irdb sql k.db --write "SELECT count(ir_erase(op)) FROM symbols WHERE name > 'f9'" > /dev/null 2>&1
$ irdb undo k.db > /dev/null
$ irdb sql k.db --write "SELECT ir_set_attr(op, 'seen', 'unit') FROM symbols WHERE name = 'f0'" > /dev/null 2>&1
$ sqlite3 k.db "UPDATE _old_uses SET value = 0 WHERE step = 11"
$ irdb session k.db switch main && irdb export k.db | cmp - before.mlir
switched to session 'main'

# Filling new functions one after another seldom changes the labels of other ops.
$ python3 -c "print('func.func @f(%n: index) {' + 'scf.for %i = %n to %n step %n { %a = arith.muli %i, %n : index }' * 600 + 'return }')" > loops.mlir
$ irdb import loops.db loops.mlir
$ irdb apply loops.db -e '%loops = structured.match ops{["scf.for"]} in %root
> %functions, %calls = loop.outline %loops {func_name = "part"}' > /dev/null
$ sqlite3 loops.db "SELECT count(*) > 400 FROM ops WHERE name = 'func.func' AND post - pre > 65536"
1
$ irdb check loops.db
ok
