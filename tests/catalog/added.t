# Finding added dialects, and what a database keeps of them.
$ mkdir one two; export IRDB_DIALECTS=missing:one::two
$ cat > one/toy.dialect <<'EOF'
> dialect toy
>   summary Toys
> op add
>   summary Adds
>   fields %lhs:$result %rhs:$result mode:kit.mode=fast -> %result
>   format $lhs `,` $rhs ($mode^)? attr-dict `:` type($result)
>   traits pure
> op repeat
>   fields %count:i32 {body}
>   format $count $body attr-dict
>   traits no_terminator recursive
> op test_only
> EOF
$ printf 'dialect kit\nenum mode\n  cases fast slow\n  integer i32\n' > two/kit.dialect
$ printf 'dialect box\ntype of\n  parameters t:type\n  format `<` $t `>`\n  alias\n' > two/box.dialect
$ printf 'dialect unused\n' > two/unused.dialect
$ printf 'dialect toy\nop hidden\n' > two/toy.dialect
$ printf '\xef\xbb\xbf// mine\r\noverlay toy\r\nop repeat\r\n\trole loop upper=$count\r\n\tsummary First' > one/toy.mine.dialect
$ printf 'overlay toy\nop repeat\n  summary Second\n' > two/toy.theirs.dialect
$ cat > a.mlir <<'EOF'
> func.func @f(%a: i32, %b: !box.of<f32>) -> i32 {
>   %dead = toy.add %a, %a slow : i32
>   %sum = toy.add %a, %a : i32
>   toy.repeat %sum {
>   ^bb0(%i: i32):
>     %inner = toy.add %i, %sum : i32
>   }
>   return %sum : i32
> }
> EOF
$ irdb dialect list --format csv | grep -v built-in
name,source,ops,exact
box,two/box.dialect,0,0
kit,two/kit.dialect,0,0
toy,one/toy.dialect,2,2
unused,two/unused.dialect,0,0
$ irdb dialect show toy
dialect toy
  summary     Toys
  source      one/toy.dialect
  overlay     two/toy.theirs.dialect
  overlay     one/toy.mine.dialect

  toy.add                         exact  Adds
  toy.repeat                      exact  First
$ irdb dialect show toy.repeat
op toy.repeat
  summary     First
  source      one/toy.dialect
  fields      %count:i32 {body}
  format      $count $body attr-dict
  traits      no_terminator recursive
  role        loop upper=$count
  effects     (not known)
  speculation never
$ irdb dialect show toy.ad
irdb: error: nothing describes the op 'toy.ad'; did you mean 'toy.add'?
[1]
$ irdb dialect show tooy.add
irdb: error: nothing describes the dialect 'tooy'; did you mean 'toy'?
[1]
$ irdb dialect lst
irdb: error: unknown action 'lst'; did you mean 'list'?
[2]
$ irdb dialect show toy --format csv
irdb: error: --format does not go with show
usage: ...
[2]
$ irdb dialect show transform | grep -c test_
0
[1]

# The default folder.
$ mkdir -p home/.local/share/irdb data/irdb; cp -r one home/.local/share/irdb/dialects; cp -r two data/irdb/dialects
$ env -u IRDB_DIALECTS XDG_DATA_HOME=data irdb dialect show kit
dialect kit
  source      data/irdb/dialects/kit.dialect
$ env -u IRDB_DIALECTS -u XDG_DATA_HOME HOME=home irdb dialect show toy.repeat | grep source
  source      home/.local/share/irdb/dialects/toy.dialect

# A colleague has nothing installed, and can't write the file.
$ irdb import a.db a.mlir --strict
$ irdb export a.db > mine.mlir
$ cp a.db b.db; cp a.db read-only.db; chmod a-w read-only.db
$ IRDB_DIALECTS= irdb dialect list read-only.db --format csv | grep -v built-in
name,source,ops,exact
box,two/box.dialect,0,0
kit,two/kit.dialect,0,0
toy,one/toy.dialect,2,2
$ IRDB_DIALECTS= irdb export read-only.db | tee theirs.mlir; cmp mine.mlir theirs.mlir
!of = !box.of<f32>
module {
  func.func @f(%arg0: i32, %arg1: !of) -> i32 {
    %0 = toy.add %arg0, %arg0 slow : i32
    %1 = toy.add %arg0, %arg0 : i32
    toy.repeat %1 {
    ^bb0(%arg2: i32):
      %2 = toy.add %arg2, %1 : i32
    }
    return %1 : i32
  }
}
$ IRDB_DIALECTS= irdb sql read-only.db "SELECT name, source FROM op_defs JOIN op_traits USING (name) WHERE trait = 'loop'"
name        source
----------  ---------------
toy.repeat  one/toy.dialect
$ IRDB_DIALECTS= irdb apply b.db -e 'transform.apply_dce to %root : !transform.any_op' > /dev/null
$ IRDB_DIALECTS= irdb export b.db | grep -c toy.add
1
$ IRDB_DIALECTS= irdb export b.db --at 1 | cmp - mine.mlir
$ IRDB_DIALECTS= irdb check b.db
ok

# What is kept wins over what is installed, until it is read again.
$ sed -i 's/\$lhs `,`/$lhs `+`/' one/toy.dialect
$ irdb export a.db | cmp - mine.mlir
$ irdb sql a.db --write 'DELETE FROM ops WHERE 0'
irdb: warning: the database keeps its own description of 'toy', so 'one/toy.dialect' is not used; `irdb dialect reread` takes it in
$ irdb dialect reread a.db
no op was held as written
$ IRDB_DIALECTS= irdb export a.db | grep slow
    %0 = toy.add %arg0 + %arg0 slow : i32
$ sed -i 's/\$lhs `+`/$lhs `,`/' one/toy.dialect

# An overlay alone leaves the whole description that is kept.
$ mkdir three; printf 'overlay toy\nop add\n  traits commutative\n' > three/toy.dialect
$ IRDB_DIALECTS=three irdb dialect reread a.db
no op was held as written
$ IRDB_DIALECTS= irdb dialect show a.db toy.add | grep -e format -e traits
  format      $lhs `+` $rhs ($mode^)? attr-dict `:` type($result)
  traits      commutative pure

# Held ops are read again with their ids, and those of their values, blocks and regions.
$ IRDB_DIALECTS= irdb import held.db a.mlir > /dev/null 2>&1
$ ids() { irdb sql held.db 'SELECT id, name FROM ops; SELECT id, op, block FROM "values"; SELECT id, region FROM blocks; SELECT id, op FROM regions; SELECT op, idx, value FROM uses'; }
$ ids > before
$ irdb dialect reread held.db
4 of 4 held ops are now exact
$ ids | diff before -; irdb export held.db | cmp - mine.mlir; irdb check held.db
ok
$ irdb sql held.db 'SELECT id, kind FROM steps'
id  kind
--  ------
 1  import
 2  reread
$ irdb log held.db --script | grep -c 'transform\.'
3
$ irdb undo held.db > /dev/null; irdb sql held.db 'SELECT count(*) AS held FROM written'
held
----
   4
$ irdb dialect reread held.db
4 of 4 held ops are now exact

# A query sees a dialect that was added after the import, and writes nothing.
$ IRDB_DIALECTS= irdb import late.db a.mlir > /dev/null 2>&1; cp late.db copy.db
$ irdb sql late.db "SELECT count(*) AS described FROM op_defs WHERE name = 'toy.add'"; cmp late.db copy.db
described
---------
        1

# Nor does it trust the rows that another build made.
$ python3 -c 'import sqlite3; sqlite3.connect("a.db").executescript("UPDATE _dialects SET hash = 0; DELETE FROM _op_traits")'
$ IRDB_DIALECTS= irdb sql a.db "SELECT trait FROM op_traits WHERE name IN ('toy.add', 'func.return')"
trait
-----------
pure
return
terminator
commutative
pure

# A built-in description wins, unless the added one replaces it.
$ export IRDB_DIALECTS=three; printf 'dialect arith\nop addi\n  fields %%x:i32\n  format $x attr-dict\n' > three/arith.dialect
$ irdb dialect show arith.addi | grep source
  source      built-in
$ sed -i '1a\  replaces' three/arith.dialect
$ irdb dialect show arith
dialect arith
  source      three/arith.dialect

  arith.addi                      exact
$ irdb dialect show math.sqrt | grep -c arith.fastmath
1

# A built-in overlay holds over a whole description, whatever its fields are called.
$ printf 'dialect fir\nop do_loop\n  fields %%a %%b %%c %%d* {r} -> %%e*\n' > three/fir.dialect
$ irdb dialect show fir.do_loop | grep -o 'loop lower=%0'
loop lower=%0

# One that gives an op a syntax takes it over, and the added lines that name other fields give way.
$ printf 'dialect ml_program\nop global_load\n  summary Mine\n  fields g:symbol -> %%r\n  format $g attr-dict `->` type($r)\n  refers $g ml_program.global\n' > three/ml_program.dialect
$ irdb dialect show ml_program.global_load | grep -e fields -e format
  fields      global:symbol -> %result
  format      $global `:` type($result) attr-dict
