# Where mlir-opt is right, the loop transforms give its IR, op for op.
$ flags="--split-input-file --transform-interpreter --allow-unregistered-dialect --mlir-print-op-generic"
> cases=$ROOT/tests/transform/ops/loops-as-mlir-opt.mlir
> irdb opt "$cases" $flags > ours.mlir && "$OPT" "$cases" $flags > theirs.mlir && diff -B ours.mlir theirs.mlir

# Past a long run of taken names, outlining still finds the next one.
$ { echo 'func.func private @part()'
>   seq 0 199 | sed 's/.*/func.func private @part_&()/'
>   echo 'func.func @two(%n: index) { affine.for %i = 0 to %n {} affine.for %j = 0 to %n {} return }'
> } > names.mlir
$ irdb import names.db names.mlir > /dev/null
$ irdb apply names.db -e '%loops = structured.match ops{["affine.for"]} in %root
>                         %functions, %calls = loop.outline %loops {func_name = "part"}' > /dev/null
$ irdb sql names.db --format csv 'SELECT name FROM h_functions JOIN symbols ON op = id ORDER BY pos'
name
part_200
part_201

# Every op that unrolling makes has an origin from before the step, and a place in the source.
$ cat > sum.mlir <<'END'
> func.func @sum(%n: index) -> index {
>   %c0 = arith.constant 0 : index
>   %c1 = arith.constant 1 : index
>   %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c0) -> index {
>     %b = arith.xori %a, %i : index
>     scf.yield %b : index
>   }
>   return %r : index
> }
> END
$ irdb import sum.db sum.mlir > /dev/null
$ irdb apply sum.db -e '%loop = structured.match ops{["scf.for"]} in %root
>                       loop.unroll %loop {factor = 3}' > /dev/null
$ irdb sql sum.db --format csv 'SELECT origin.name, place.line, count(*) AS ops
>     FROM blame
>     JOIN locations AS place ON place.op = blame.op
>     LEFT JOIN lineage ON lineage.op = blame.op
>     LEFT JOIN ops AS origin ON origin.id = lineage.origin
>     WHERE created > (SELECT min(created) FROM blame) GROUP BY 1, 2'
name,line,ops
arith.xori,5,3
scf.for,4,18
scf.yield,6,1
