# A query whose scan meets its own edits is refused, and the way out that it names works.
$ irdb import k.db examples/kernel.mlir > /dev/null; irdb export k.db > before.mlir
$ irdb sql k.db --write "SELECT ir_clone('after', id, id) FROM ops WHERE name = 'scf.for'" > /dev/null
<sql>:1:1: error: ir_clone() came upon op 56, which it has just made; choose the ops before editing them: read them from a handle, or from WITH chosen AS MATERIALIZED (SELECT DISTINCT ...)
SELECT ir_clone('after', id, id) FROM ops WHERE name = 'scf.for'
^
[1]
$ irdb sql k.db --write "SELECT count(ir_create('after', id, 'arith.constant 1')) FROM ops WHERE name = 'arith.constant'"
<sql>:1:1: error: ir_create() came upon op 36, which it has just made; choose the ops before editing them: read them from a handle, or from WITH chosen AS MATERIALIZED (SELECT DISTINCT ...)
SELECT count(ir_create('after', id, 'arith.constant 1')) FROM ops WHERE name = 'arith.constant'
^
[1]
$ irdb sql k.db --write "SELECT count(ir_move('before', 9, id)) FROM ops WHERE name = 'arith.constant' AND pre < (SELECT pre FROM ops WHERE id = 9)"
<sql>:1:1: error: ir_move() came upon op 3, which it has just moved; choose the ops before editing them: read them from a handle, or from WITH chosen AS MATERIALIZED (SELECT DISTINCT ...)
SELECT count(ir_move('before', 9, id)) FROM ops WHERE name = 'arith.constant' AND pre < (SELECT pre FROM ops WHERE id = 9)
^
[1]
$ irdb apply k.db -e "sql.exec \"SELECT ir_clone('after', id, id) FROM ops WHERE name = 'arith.mulf'\""
<-e>:1:1: error: ir_clone() came upon op 36, which it has just made; choose the ops before editing them: read them from a handle, or from WITH chosen AS MATERIALIZED (SELECT DISTINCT ...)
sql.exec "SELECT ir_clone('after', id, id) FROM ops WHERE name = 'arith.mulf'"
^
[1]
$ irdb export k.db | diff - before.mlir
$ irdb sql k.db --write "WITH chosen AS MATERIALIZED (SELECT id FROM ops WHERE name = 'arith.mulf')
>   SELECT count(ir_clone('after', id, id)) AS clones FROM chosen"
clones
------
     1

# One call may be given what another made, and so may a later statement.
$ irdb sql k.db --write "SELECT count(ir_clone('after', ir_clone('after', id, id), id)) AS pairs FROM ops WHERE id = 3;
>   SELECT count(ir_clone('after', id, id)) AS clones FROM (SELECT max(id) AS id FROM ops)"
pairs
-----
    1

clones
------
     1

# SQLite calls functions before it sorts and limits.
$ irdb sql k.db --write "SELECT ir_set_attr(id, 'x', '1') FROM ops WHERE name = 'scf.for' ORDER BY post DESC LIMIT 1" > /dev/null
<sql>:1:1: error: this would edit for 2 rows, though its LIMIT lets 1 through; put the ORDER BY and LIMIT in WITH chosen AS MATERIALIZED (SELECT ...)
SELECT ir_set_attr(id, 'x', '1') FROM ops WHERE name = 'scf.for' ORDER BY post DESC LIMIT 1
^
[1]
$ irdb apply k.db -e "sql.exec \"SELECT ir_set_attr(id, 'x', '1') FROM ops ORDER BY -id LIMIT 1\""
<-e>:1:1: error: this would edit for 6 rows, though its LIMIT lets 1 through; put the ORDER BY and LIMIT in WITH chosen AS MATERIALIZED (SELECT ...)
sql.exec "SELECT ir_set_attr(id, 'x', '1') FROM ops ORDER BY -id LIMIT 1"
^
[1]
$ irdb sql k.db --write "WITH chosen AS MATERIALIZED (SELECT id FROM ops WHERE name = 'scf.for' ORDER BY post DESC LIMIT 1)
>   SELECT ir_set_attr(id, 'x', '1') AS op FROM chosen; SELECT op FROM attrs WHERE name = 'x'"
op
--
21

op
--
21
$ irdb check k.db
ok

# A list of values that is not JSON, or holds something else, is refused in one message.
$ for list in '[1,' '[1, "a"]'; do
>   irdb sql k.db --write "SELECT ir_inline_block('after', 9, 1, '$list')" 2>&1 | grep -e error: -e note:
> done
<sql>:1:1: error: ir_inline_block() expected an id or a JSON array of ids as argument 4, saw [1,
<sql>:1:1: error: ir_inline_block() expected an id or a JSON array of ids as argument 4, saw [1, "a"]
