# Every kind of loop, with the trip count that it should have as its `want` attribute.
$ cat > loops.mlir <<'EOF'
> func.func @counts(%n: index) {
>   %c0 = arith.constant 0 : index
>   %c3 = arith.constant 3 : index
>   %c10 = arith.constant 10 : index
>   %minus = arith.constant -5 : index
>   %min = arith.constant -9223372036854775808 : index
>   %max = arith.constant 9223372036854775807 : index
>   %b1 = arith.constant 1 : i8
>   %b200 = arith.constant 200 : i8
>   scf.for %i = %c0 to %c10 step %c3 {} {want = 4}
>   scf.for %i = %minus to %c10 step %c3 {} {want = 5}
>   scf.for %i = %minus to %c3 step %c3 {} {want = 3}
>   scf.for %i = %c10 to %c0 step %n {} {want = 0}
>   scf.for %i = %c0 to %n step %c3 {}
>   scf.for %i = %c0 to %c10 step %n {}
>   scf.for %i = %min to %max step %c3 {} {want = 6148914691236517205}
>   scf.for %i = %b1 to %b200 step %b1 : i8 {} {want = 0}
>   scf.for unsigned %i = %b1 to %b200 step %b1 : i8 {} {want = 199}
>   scf.for unsigned %i = %c0 to %minus step %c10 {} {want = 1844674407370955162}
>   scf.for unsigned %i = %minus to %c10 step %c3 {} {want = 0}
>   scf.parallel (%i, %j) = (%c0, %c3) to (%c10, %c10) step (%c3, %c3) { scf.reduce } {want = 12}
>   scf.parallel (%i, %j) = (%c0, %c3) to (%n, %c0) step (%c3, %c3) { scf.reduce } {want = 0}
>   scf.parallel (%i, %j) = (%c0, %c0) to (%max, %max) step (%c3, %c3) { scf.reduce }
>   scf.forall (%i, %j, %k) = (0, %c3, 1) to (%c10, 7, %c3) step (2, 1, 1) {} {want = 40}
>   scf.forall (%i, %j) in (4, %n) {}
>   affine.for %i = 2 to 9 step 3 {} {want = 3}
>   affine.for %i = max affine_map<() -> (1, 2)>() to min affine_map<() -> (9, 7)>() {} {want = 5}
>   affine.for %i = 0 to min affine_map<()[s0] -> (9, s0)>()[%n] {}
>   affine.parallel (%i, %j) = (0, 1) to (4, 8) step (1, 2) {} {want = 16}
>   affine.parallel (%i, %j) = (0, 0) to (min(4, 5), symbol(%n)) {}
>   return
> }
> func.func @values(%low: index, %high: index, %by: index, %f: f32, %t: tensor<4xf32>, %c: i1) {
>   %sum:2 = scf.for %i = %low to %high step %by iter_args(%x = %f, %y = %by) -> (f32, index) {
>     %stop = scf.while (%before = %x) : (f32) -> index {
>       scf.condition(%c) %i : index
>     } do {
>     ^bb0(%after: index):
>       %filled = scf.forall (%j, %k) in (%high, 4) shared_outs(%out = %t) -> tensor<4xf32> {}
>       scf.yield %f : f32
>     }
>     scf.yield %x, %stop : f32, index
>   }
>   %last = affine.for %a = %low to %high step 2 iter_args(%z = %f) -> f32 {
>     affine.yield %sum#0 : f32
>   }
>   return
> }
> EOF
$ irdb import l.db loops.mlir
...
$ irdb sql l.db --format csv "SELECT count(*) AS loops, count(trip_count) AS constant,
>   sum(trip_count IS NOT (SELECT value FROM attrs WHERE op = l.op AND name = 'want')) AS wrong
>   FROM loops AS l"
loops,constant,wrong
25,15,0

$ irdb sql l.db --format csv "SELECT o.name, depth,
>   (SELECT name FROM vals WHERE id = induction) AS induction,
>   (SELECT name FROM vals WHERE id = lower) AS lower,
>   (SELECT name FROM vals WHERE id = upper) AS upper,
>   (SELECT name FROM vals WHERE id = step) AS step, lower_constant, upper_constant, step_constant
>   FROM loops JOIN ops AS o ON o.id = op
>   WHERE o.pre > (SELECT pre FROM symbols JOIN ops ON id = op WHERE symbols.name = 'values')
>   ORDER BY o.pre"
name,depth,induction,lower,upper,step,lower_constant,upper_constant,step_constant
scf.for,1,%i,%low,%high,%by,,,
scf.while,2,,,,,,,
scf.forall,3,%j,,%high,,0,,1
affine.for,1,%a,,,,,,2

$ irdb sql l.db --format csv "SELECT o.name, idx,
>   (SELECT name FROM vals WHERE id = init) AS init,
>   (SELECT name FROM vals WHERE id = iter_arg) AS iter_arg,
>   (SELECT name FROM vals WHERE id = yielded) AS yielded,
>   (SELECT name FROM vals WHERE id = result) AS result
>   FROM loop_iter_args JOIN ops AS o ON o.id = loop ORDER BY o.pre, idx"
name,idx,init,iter_arg,yielded,result
scf.for,0,%f,%x,%x,%sum#0
scf.for,1,%by,%y,%stop,%sum#1
scf.while,0,%x,%before,%f,
scf.forall,0,%t,%out,,%filled
affine.for,0,%f,%z,%sum#0,%last

# A plain SQLite reads the views, and finds one loop without scanning a table of the IR.
$ python3 - <<'EOF'
> import sqlite3
> db = sqlite3.connect("l.db")
> db.execute("PRAGMA trusted_schema = OFF")
> for query in "SELECT * FROM loops WHERE op = 1", "SELECT * FROM loop_iter_args WHERE loop = 1":
>     plan = [row[3].split() for row in db.execute("EXPLAIN QUERY PLAN " + query)]
>     print(sorted({words[1] for words in plan if words[0] == "SCAN" and words[1].islower()
>                   and "subquery" not in words[1]}))
> print(db.execute("SELECT count(trip_count) FROM loops").fetchone())
> EOF
['ancestors', 'product', 'rounds', 'terms']
[]
(15,)
