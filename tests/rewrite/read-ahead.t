# A second thread reads some of the targets of a large rewrite. It can't once the command has changed
# the IR, so each rewrite is held to its result after an annotation.
$ python3 - > many.mlir <<'END'
> for f in range(1100):
>     print(f'func.func @f{f}(%n: index, %m: memref<?xindex>) {{ scf.for %i = %n to %n step %n {{')
>     for k in range(f % 9):
>         print(f'''%a{k} = arith.muli %n, %{'ni'[k % 2]} : index
>           %b{k} = arith.addi %a{k}, %n : index
>           %dead{k} = arith.subi %b{k}, %a{k} : index
>           memref.store %b{k}, %m[%i] : memref<?xindex>''')
>     print('} return }')
> END
$ irdb import many.db many.mlir
$ loops='%loops = structured.match ops{["scf.for"]} in %root'
$ for job in dce cse licm; do
>   cp many.db shared.db && cp many.db alone.db
>   irdb apply shared.db -e "$loops
>     apply_$job to %loops" | tail -1
>   irdb apply alone.db -e "$loops
>     annotate %root \"a.b\"
>     apply_$job to %loops" > /dev/null
>   cmp <(irdb export shared.db | tail -n +2) <(irdb export alone.db | tail -n +2)
> done
step 3 transform.apply_dce: 4393 erased
step 3 transform.apply_cse: 9517 erased, 2562 modified
step 3 transform.apply_licm: 7323 moved
$ irdb check shared.db
ok

# A later rewrite sees what an earlier one of the command did.
$ irdb apply many.db -e "$loops
> apply_dce to %loops
> apply_cse to %loops"
step 2 transform.structured.match: %loops holds 1100 ops
step 3 transform.apply_dce: 4393 erased
step 4 transform.apply_cse: 5124 erased, 2562 modified
