# A schedule that is typed into the shell comes out as a script that mlir-opt runs.
$ export IRDB_OPT=$OPT
$ irdb import k.db examples/dense.mlir
$ sed -n '2p; 6,31p' examples/dense-schedule.mlir | irdb shell k.db --bail | grep -c '^step'
13
$ irdb apply k.db --quiet -e '%unused = structured.match ops{["scf.for"]} in %root' -e 'print %rows {skip_regions}' >/dev/null
$ irdb apply k.db --quiet -e '%fors = structured.match ops{["scf.for"]} in %root : (!op) -> !transform.op<"scf.for">' \
>   -e '%value = get_result %rows[0]' -e '%none = structured.match ops{["scf.if"]} in %root'
$ irdb pass k.db 'canonicalize{top-down=false}' >/dev/null; irdb pass k.db 'func.func(cse),symbol-dce' >/dev/null
$ irdb apply k.db --quiet -e 'annotate %fors "all"' -e 'annotate %depth "one"' -e 'annotate %none "none"' \
>   -e '%owner = get_defining_op %value' -e 'annotate %owner "owner"' -e '%both = merge_handles %none, %depth' -e 'annotate %both "both"'
$ irdb log k.db --script --verify -o replay.mlir
irdb: remark: in mlir-opt-22, the script gives the session's IR
$ grep -c 'unused\|print\|symbol-dce\|"transform' replay.mlir
0
[1]
$ grep -A1 '%matmul_tile, ' replay.mlir
    %matmul_tile, %with_matmul = transform.structured.fuse_into_containing_op %matmul
        into %with_bias : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
$ grep -c 'matched again' replay.mlir
4

# A script that leads elsewhere is found out, and one that can't be written is refused.
$ irdb sql k.db --write "SELECT ir_set_attr(1, 'drawn', random())" >/dev/null
$ irdb log k.db --script --verify 2>&1 >/dev/null | head -1
irdb: error: in irdb, the script does not give the session's IR
$ irdb shell k.db --write <<'END' >/dev/null
> CREATE TEMP TABLE picked AS SELECT id FROM ops WHERE name = 'scf.for';
> SELECT ir_set_attr(id, 'picked', 1) FROM picked;
> END
$ irdb log k.db --script
irdb: error: no script can replay step ...: it read the temp table picked
[1]
