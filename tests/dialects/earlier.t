# What an earlier MLIR printed opens, and comes back as that release reads it.
$ old=$ROOT/tests/dialects/earlier/19.mlir
$ irdb opt --split-input-file "$old" 2> /dev/null | diff -B - <(sed 1d "$old")
$ irdb import k.db --split-input-file "$old" 2> /dev/null
$ irdb sql k.db --format csv 'SELECT name FROM written JOIN ops ON id = op ORDER BY name'
name
bufferization.to_tensor
linalg.elemwise_binary
linalg.elemwise_unary
linalg.winograd_filter_transform
vector.warp_execute_on_lane_0
$ irdb check k.db
ok
