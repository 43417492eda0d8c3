# Held ops go to a tool that knows them, and come back exact, with their ids.
$ cat > k.mlir <<'EOF'
> func.func @f(%t: tensor<?xindex>, %c: i1) -> index {
>   %rank = shape.rank %t : tensor<?xindex> -> index
>   %again = shape.rank %t : tensor<?xindex> -> index
>   emitc.if %c {
>     emitc.verbatim "// x"
>   }
>   %sum = shape.add %rank, %again : index, index -> index
>   return %sum : index
> }
> EOF
$ irdb import k.db k.mlir 2> /dev/null; cp k.db t.db
$ ops() { irdb sql $1 'SELECT id, name, id IN (SELECT op FROM written) AS held FROM ops ORDER BY pre' --format csv; }
$ ops k.db
id,name,held
1,builtin.module,0
2,func.func,0
3,shape.rank,1
4,shape.rank,1
5,emitc.if,1
6,emitc.verbatim,1
7,shape.add,1
8,func.return,0
$ irdb pass k.db cse --opt $OPT > /dev/null 2>&1; ops k.db; irdb export k.db --generic | grep shape.add; irdb check k.db
id,name,held
1,builtin.module,0
2,func.func,0
3,shape.rank,0
5,emitc.if,0
6,emitc.verbatim,0
9,emitc.yield,0
7,shape.add,0
8,func.return,0
    %1 = "shape.add"(%0, %0) : (index, index) -> index
ok
$ irdb apply t.db --opt $OPT -e '%f = structured.match ops{["shape.add"]} in %root
>   %p = transform.get_producer_of_operand %f[1] : (!transform.any_op) -> !transform.any_op
>   %g = structured.match ops{["func.func"]} in %root
>   %h = transform.apply_registered_pass "cse" to %g : (!transform.any_op) -> !transform.any_op' > /dev/null 2>&1; ops t.db
id,name,held
1,builtin.module,0
2,func.func,0
3,shape.rank,0
5,emitc.if,0
6,emitc.verbatim,0
9,emitc.yield,0
7,shape.add,0
8,func.return,0

# The built-in rewrites do not turn to a tool that may not read the unit.
$ printf 'acme.x\n%%0 = arith.constant 1 : i8' | irdb import n.db - --opt $OPT 2> /dev/null
$ irdb apply n.db --opt $OPT -e 'apply_dce to %root' > /dev/null 2>&1; ops n.db
id,name,held
1,builtin.module,0
2,acme.x,1

# The tool is tried first. What it lacks is held, but IR that it finds invalid is refused.
$ irdb import a.db k.mlir --opt $OPT; irdb sql a.db 'SELECT count(*) FROM written' --format csv
count(*)
0
$ echo acme.x | irdb import b.db - --opt $OPT 2>&1 | cut -c1-60
irdb: warning: 1 op is held as written (1 acme): some types 
irdb: note: to read them exactly, give their .td files to `i
$ echo '%0 = shape.const_size one' | irdb import c.db - --opt $OPT 2>&1 | grep -c 'could not read them'
1
$ echo 'shape.yield' | irdb import d.db - --opt $OPT 2>&1 | head -1 | cut -c1-36
<stdin>:1:1: error: 'shape.yield' op
