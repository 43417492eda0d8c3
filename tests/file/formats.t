# A database of each format version opens whole. tests/file/formats/*.db.gz are never made again.
$ gunzip -c "$ROOT/tests/file/formats/1.db.gz" > k.db
$ irdb check k.db
ok
$ irdb sql k.db --format csv 'SELECT id, parent, session, name, outcome FROM steps'
id,parent,session,name,outcome
1,,main,import,ok
2,1,main,transform.structured.match,ok
3,2,main,transform.get_parent_op,ok
4,3,main,transform.get_result,ok
5,4,main,transform.num_associations,ok
6,5,main,transform.loop.outline,ok
7,6,main,transform.annotate,failed
8,5,other,fork,ok
9,8,other,sql,ok
$ irdb handles k.db
%loop  !transform.any_op      1 op
%mul   !transform.any_op      1 op
%n     !transform.param<i64>  1 param
%sum   !transform.any_value   1 value
$ irdb sql k.db --format csv 'SELECT scope, name, visibility FROM symbols ORDER BY op'
scope,name,visibility
1,dense,public
1,relu,private
$ irdb export k.db --at 1 | cmp - <(irdb opt examples/kernel.mlir)
$ irdb diff k.db main other --stat
op                  created  erased  modified  moved
arith.constant            0       3         0      0
arith.subf                0       0         2      0
func.call                 0       1         0      0
func.func                 0       1         0      0
func.return               0       1         0      0
memref.load               0       0         2      0
memref.store              0       0         1      0
scf.execute_region        0       1         0      0
scf.for                   0       0         1      1
scf.yield                 0       1         0      0
total                     0       8         6      1

# It can be written too.
$ irdb session k.db switch main && irdb undo k.db && irdb apply k.db -e 'loop.unroll %loop {factor = 2}'
switched to session 'main'
undid step 6 (transform.loop.outline)
step 12 transform.loop.unroll: 8 created, 2 modified, 1 moved
$ irdb check k.db
ok
