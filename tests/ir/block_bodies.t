# What ir_clone_block() takes from a block whose terminator is not its last op.
$ irdb import k.db - 2> /dev/null <<'END'
> "x.source"() ({
>   "x.before"() : () -> ()
>   scf.yield
> }, {
>   "x.early"() : () -> ()
>   scf.yield
>   "x.late"() : () -> ()
> }) : () -> ()
> END
$ block() { echo "(SELECT block FROM ops WHERE name = '$1' LIMIT 1)"; }

# What the step has made after the terminator is left out with it.
$ irdb sql k.db --write "SELECT ir_clone_block('end', $(block x.before), $(block x.before), '[]');
>   SELECT ir_clone_block('end', $(block x.before), $(block x.before), '[]');
>   SELECT ir_move('end', $(block x.before), (SELECT min(id) FROM ops WHERE name = 'scf.yield'))" > /dev/null
$ sqlite3 k.db "SELECT count(*) FROM ops WHERE name = 'x.before'"
3

# An op that was there before is not dropped in silence: all is copied, and the verifier objects.
$ irdb sql k.db --write "SELECT ir_clone_block('start', $(block x.before), $(block x.late), '[]')" 2>&1 |
>   grep -o 'rule early_terminator'
rule early_terminator
