# With ops that the opt tool runs, each variant is what mlir-opt makes of the same choices, though
# later ones start from the steps and handles of earlier ones.
$ export IRDB_OPT=$OPT; irdb import k.db examples/dense.mlir
$ cat > s.mlir <<'END'
> !op = !transform.any_op
> !size = !transform.param<i32>
> module attributes {transform.with_named_sequence} {
>   transform.named_sequence @__transform_main(%arg0: !op {transform.readonly}) {
>     %m = transform.tune.knob<"m"> options = [2 : i32, 4 : i32] -> !size
>     %matmul = transform.structured.match ops{["linalg.matmul"]} in %arg0 : (!op) -> !op
>     %tiled:2 = transform.structured.tile_using_for %matmul tile_sizes [%m] : (!op, !size) -> (!op, !op)
>     transform.tune.alternatives<"then"> {
>       transform.loop.unroll %tiled#1 {factor = 2} : !op
>     }, {
>       %generic = transform.structured.generalize %tiled#0 : (!op) -> !op
>     }
>     transform.yield
>   }
> }
> END
$ irdb tune k.db s.mlir --run 'wc -l < {}' --format csv 2> /dev/null | tail -n +2 | cut -d, -f2,3,7 | sort
"{""m"":2,""then"":0}",tune-1
"{""m"":2,""then"":1}",tune-2
"{""m"":4,""then"":0}",tune-3
"{""m"":4,""then"":1}",tune-4
$ irdb sql k.db --format csv "SELECT name, count(*) AS n FROM steps WHERE kind = 'transform' GROUP BY 1"
name,n
transform.structured.match,1
transform.structured.tile_using_for,2
transform.tune.alternatives,4
transform.tune.knob,2
$ for variant in '2 2 1' '4 4 1'; do set -- $variant
>   sed "s/<\"m\">/& = $2 : i32 from/; s/<\"then\">/& selected_region = $3/" s.mlir > chosen.mlir
>   $OPT examples/dense.mlir --transform-preload-library=transform-library-paths=chosen.mlir --transform-interpreter |
>     diff - <(irdb export k.db --at tune-$1 | $OPT); done

# A handle that a shared step has consumed stays consumed, and so does the root.
$ cat > stale.mlir <<'END'
> transform.sequence failures(propagate) {
> ^bb0(%all: !transform.any_op):
>   %f = transform.structured.match ops{["func.func"]} in %all : (!transform.any_op) -> !transform.any_op
>   %same = transform.cast %all : !transform.any_op to !transform.any_op
>   transform.test_consume_operand %same : !transform.any_op
>   transform.annotate %f "x" = %x : !transform.any_op, !transform.param<i64>
> }
> END
$ sed 's/annotate %f/annotate %all/' stale.mlir > stale-root.mlir
$ for script in stale.mlir stale-root.mlir; do irdb tune k.db $script -p x=1,2 --run true 2> /dev/null | grep -c 'failed:.*invalidated'; done
2
2
