# The review passes over what a step cannot have broken. Each case is just beside such a shortcut.
$ cat > in.mlir <<'END'
> func.func @f(%n: index, %m: memref<?xindex>, %x: f32) {
>   %one = arith.constant 1 : index
>   scf.for %i = %n to %n step %n {
>     %two = arith.constant 2 : index
>     memref.store %two, %m[%one] : memref<?xindex>
>   }
>   %t = memref.alloca() : memref<f32>
>   linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%t : memref<f32>) {
>   ^bb0(%y: f32):
>     linalg.yield %x : f32
>   }
>   return
> }
> END
$ irdb import k.db in.mlir
$ op() { echo "(SELECT id FROM ops WHERE name = '$1' ORDER BY pre LIMIT 1 OFFSET ${2:-0})"; }
$ try() { cp k.db t.db; irdb sql t.db --write "$1" > said 2>&1 && echo fine || grep -o 'rule [a-z_]*' said; }

# An op that leaves its parent is still seen there only from before it, and not if it is isolated.
$ try "SELECT ir_move('before', $(op scf.for), $(op arith.constant 1))"
fine
$ try "SELECT ir_move('after', $(op scf.for), $(op arith.constant 1))"
rule dominance
$ try "SELECT ir_move('before', $(op func.func), $(op arith.constant))"
rule isolation

# An operand that is still in reach may have another type.
$ try "UPDATE uses SET value = (SELECT value FROM uses WHERE op = $(op linalg.yield)) WHERE op = $(op memref.store) AND idx = 0"
rule op_fields

# Among ops that fit any parent, one that doesn't is checked with its own.
$ irdb import p.db - <<'END' && mv p.db k.db
> pdl.pattern : benefit(1) {
>   %root = pdl.operation "a.b"
>   %any = pdl.attribute
>   pdl.rewrite %root {
>     pdl.erase %root
>   }
> }
> END
$ try "SELECT ir_move('before', $(op pdl.erase), $(op pdl.attribute))"
rule op_fields
