# Hoisting into gaps that are nearly used up has to spread the labels, in the middle of a batch.
$ cat > k.mlir <<'EOF'
> func.func @f(%n: index) {
>   scf.for %i = %n to %n step %n {
>     %0 = arith.addi %n, %n : index
>     %1 = arith.muli %0, %0 : index
>   }
>   scf.for %i = %n to %n step %n {
>     %0 = arith.subi %n, %n : index
>   }
>   return
> }
> EOF
$ irdb import k.db k.mlir
...
$ irdb sql k.db --write "UPDATE ops
>   SET pre = (SELECT min(post) + 1 FROM ops WHERE name = 'scf.for')
>   WHERE id = (SELECT max(id) FROM ops WHERE name = 'scf.for')"
...
$ irdb apply k.db -e '%loops = structured.match ops{["scf.for"]} in %root
>   apply_licm to %loops'
step 3 transform.structured.match: %loops holds 2 ops
step 4 transform.apply_licm: 3 moved
$ irdb export k.db --op @f
func.func @f(%arg0: index) {
  %0 = arith.addi %arg0, %arg0 : index
  %1 = arith.muli %0, %0 : index
  scf.for %arg1 = %arg0 to %arg0 step %arg0 {
  }
  %2 = arith.subi %arg0, %arg0 : index
  scf.for %arg1 = %arg0 to %arg0 step %arg0 {
  }
  return
}
$ irdb check k.db
ok
