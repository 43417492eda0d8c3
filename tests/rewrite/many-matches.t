# With thousands of matches, a second thread finds and reads some, and a rewrite keeps its own history.
$ python3 - > many.mlir <<'END'
> print('func.func private @sink(f32) -> f32')
> for f in range(60):
>     print(f'func.func @f{f}(%x: f32, %m: memref<f32>, %c: i1) -> f32 {{\n%s0 = arith.negf %x : f32')
>     for k in range(300):
>         print(f'%p{k} = arith.mulf %s{k}, %x : f32')
>     # Each product is made long before its sums, which so fall into other windows.
>         print(f'%s{k + 1} = arith.addf %p{k // 2}, %p{k} : f32' if k % 3 else
>               f'%t{k} = arith.addf %x, %p{k} : f32\n%s{k + 1} = arith.addf %t{k}, %x : f32')
>     for k in range(40):
>         print(f'''%l{k} = memref.load %m[] : memref<f32>
>           %r{k} = scf.if %c -> f32 {{ scf.yield %x : f32 }} else {{ scf.yield %l{k} : f32 }}
>           %d{k} = arith.divf %{'lr'[k == 20 and f % 9 == 0]}{k}, %x : f32
>           %e{k} = arith.divf %d{k}, %x : f32
>           %k{k} = func.call @sink(%e{k}) : (f32) -> f32''')
>     print('return %s300 : f32 }')
> END
$ irdb import many.db many.mlir

# The query that --source prints runs on one thread, in one piece.
$ same() { cmp <(irdb grep many.db "$@" --format csv) \
>              <(irdb sql many.db "$(irdb grep many.db "$1" --source "${@:2:2}")" "${@:4}" --format csv) &&
>          irdb grep many.db "$@" --format csv | wc -l; }
$ same arith.addf
24001
$ same 'arith.addf(arith.mulf($a, $b), $c)'
18001
$ same 'arith.addf($c, arith.mulf($a, _))' --where '$a % :n = 0 AND ir_constant($c) IS NULL' -p n=2
12001

# A subquery of the condition is worked out once, and is not gone through for each op.
$ irdb grep many.db arith.addf --format csv \
>   --where "\$op IN (SELECT id FROM ops WHERE name = 'arith.addf' ORDER BY random() LIMIT 1000)" | wc -l
1001
$ sqlite3 many.db "EXPLAIN QUERY PLAN SELECT * FROM ($(irdb grep many.db 'arith.addf($a, _)' --source \
>   --where '$a IN (SELECT id FROM vals)' | sed 's/ir_describe//; s/;$//'))" | grep -o '_use1 USING.*'
_use1 USING PRIMARY KEY (op=? AND idx<?)

# A rewrite of all is held to those of one function at a time, which leave the history to the triggers.
$ changes="SELECT change, count(*) FROM _changes GROUP BY 1 UNION ALL SELECT 'lineage', count(*) FROM lineage"
$ rewrites() {
>   cp many.db all.db && cp many.db each.db && irdb rewrite all.db "$1" && irdb check all.db
>   irdb apply each.db -e "%functions = structured.match ops{[\"func.func\"]} in %root
>     foreach %functions : !transform.any_op {
>     ^bb0(%f: !transform.any_op):
>       pattern.rewrite \"$1\" in %f : !transform.any_op
>     }" > /dev/null
>   cmp <(irdb export all.db --locations) <(irdb export each.db --locations)
>   cmp <(irdb sql all.db "$changes") <(irdb sql each.db "$changes")
>   irdb undo all.db > /dev/null && cmp <(irdb export all.db) <(irdb export many.db)
> }
$ rewrites 'arith.addf(arith.mulf($a, $b), $c) -> math.fma($a, $b, $c)'
step 2 transform.pattern.rewrite: 18000 matches; 18000 created, 24000 erased
ok

# New ops are erased again, and so are some with regions.
$ rewrites 'arith.divf($a, $b) -> arith.subf(arith.negf($b), $b)'
step 2 transform.pattern.rewrite: 4800 matches; 4800 created, 4828 erased
ok

# The old ops name a symbol.
$ rewrites 'func.call($a) -> math.exp($a)'
step 2 transform.pattern.rewrite: 2400 matches; 2400 created, 2400 erased
ok

# An op that depends on its parent is verified wherever it is made.
$ mkdir dialects && cat > dialects/my.dialect <<'END'
> dialect my
>
> op negate
>   parent func.func
> END
$ python3 - > nested.mlir <<'END'
> print('func.func @f(%x: f32, %c: i1) {', *(f'%{k} = arith.negf %x : f32' for k in range(2100)),
>       'scf.if %c { %last = arith.negf %x : f32 }', 'return }', sep='\n')
> END
$ export IRDB_DIALECTS=dialects && irdb import nested.db nested.mlir
$ irdb rewrite nested.db 'arith.negf($x) -> my.negate($x)'
nested.mlir:2102:21: error: 'my.negate' op must be directly in 'func.func', not in 'scf.if' [rule op_fields, op 4207]
[1]
