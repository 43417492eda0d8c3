# Steps that only annotate an op are recorded together. Their history is that of steps which are
# recorded one by one, as those of sql.exec are.
$ python3 -c "print('func.func @f(%n: index) {' + ''.join(f'%a{i} = arith.addi %n, %n : index ' for i in range(700)) + 'return }')" > in.mlir
$ cat > history.sql <<'END'
> SELECT id, parent, session, kind, engine, outcome, length(time), user, command, unit, diagnostics,
>        inferred, ops_created, ops_erased, ops_modified, ops_moved, _last_op, _checksum FROM steps;
> SELECT * FROM _changes; SELECT * FROM _modified; SELECT * FROM _old_modified;
> SELECT * FROM _old_ops; SELECT * FROM _head; SELECT * FROM _sessions;
> END
$ loop() {
>   irdb import $1.db in.mlir && irdb apply $1.db -e '%adds = structured.match ops{["arith.addi"]} in %root
>   foreach %adds : !transform.any_op {
>   ^bb0(%add: !transform.any_op):
>     '"$2"'
>   }' && sqlite3 $1.db < history.sql > $1.txt; }
> set_attr() { echo "transform.sql.exec \"SELECT ir_set_attr(id, '$1', 'unit') FROM arg0\" (%add) : !transform.any_op"; }
> annotate() { echo "transform.annotate %add \"$1\" : !transform.any_op"; }
> loop light "$(annotate a; annotate b; annotate a; annotate c)"
> loop long "$(set_attr a; set_attr b; set_attr a; set_attr c)" > /dev/null
step 2 transform.structured.match: %adds holds 700 ops
step 2103 transform.foreach: 2100 modified
$ cmp light.txt long.txt && irdb check light.db
ok
$ sqlite3 light.db 'SELECT name, source, detail FROM steps WHERE id = 4'
transform.annotate|<-e>:5:1|transform.annotate %add "b" : !transform.any_op
$ irdb undo light.db && irdb export light.db | cmp - <(irdb export light.db --at 1)
undid steps 2-2103

# SQL in the loop sees every step so far, and an op that fails takes the waiting ones back.
$ irdb import k.db in.mlir
$ irdb apply k.db -e '%adds = structured.match ops{["arith.addi"]} in %root
> foreach %adds : !transform.any_op {
> ^bb0(%add: !transform.any_op):
>   transform.annotate %add "a" : !transform.any_op
>   transform.sql.exec "SELECT ir_set_attr(id, '"'steps'"', (SELECT count(*) FROM steps)) FROM arg0" (%add) : !transform.any_op
> }' > /dev/null
$ sqlite3 k.db "SELECT min(value), max(value) FROM attrs WHERE name = 'steps'"
3|1401
$ irdb apply k.db -e 'foreach %adds : !transform.any_op {
> ^bb0(%add: !transform.any_op):
>   transform.annotate %add "b" : !transform.any_op
>   transform.annotate %add "overflowFlags" : !transform.any_op
> }' 2>&1 | head -1
in.mlir:1:32: error: 'arith.addi' op attribute 'overflowFlags' must be of the kind ...
$ sqlite3 k.db "SELECT id, outcome FROM steps WHERE id > 1403; SELECT count(*) FROM attrs WHERE name = 'b'"
1404|failed
0

# So does an alternative that fails.
$ irdb apply k.db -e '%f = structured.match ops{["func.func"]} in %root
> alternatives %f : !transform.any_op {
> ^bb0(%scope: !transform.any_op):
>   %end = transform.structured.match ops{["arith.addi"]} attributes {steps = 3} in %scope : (!transform.any_op) -> !transform.any_op
>   transform.annotate %end "lost" : !transform.any_op
>   %none = transform.get_parent_op %scope {op_name = "scf.for"} : (!transform.any_op) -> !transform.any_op
> }, {
> ^bb0(%scope: !transform.any_op):
>   %end = transform.structured.match ops{["arith.addi"]} attributes {steps = 3} in %scope : (!transform.any_op) -> !transform.any_op
>   transform.annotate %end "kept" : !transform.any_op
> }'
step 1405 transform.structured.match: %f holds 1 op
step 1407 transform.alternatives: 1 modified
$ sqlite3 k.db "SELECT name FROM attrs WHERE name IN ('lost', 'kept')" && irdb check k.db
kept
ok
