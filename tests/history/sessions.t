$ irdb import k.db examples/kernel.mlir
$ rename() { irdb sql k.db --write "UPDATE ops SET name = 'arith.$1' WHERE id = 15"; }
$ name() { irdb sql k.db --format csv "SELECT name FROM ops WHERE id = 15" "$@" | tail -1; }

# The first import stays, and a refused move leaves no step.
$ irdb undo k.db
irdb: error: nothing to undo
[1]
$ irdb redo k.db
irdb: error: nothing to redo
[1]
$ irdb restore k.db 2
irdb: error: there is no step 2; the steps are 1 to 1
[1]
$ irdb restore k.db 99999999999999999999999
irdb: error: there is no step 99999999999999999999999; the steps are 1 to 1
[1]
$ irdb export k.db --at 0
irdb: error: there is no step 0; the steps are 1 to 1
[1]
$ irdb export k.db --at nowhere
irdb: error: there is no session 'nowhere', and no step of that name in this one; the sessions are: main
[1]
$ irdb sql k.db "SELECT count(*) FROM steps"
count(*)
--------
       1

# Undo and redo walk down and up, a command at a time.
$ rename subf; rename divf
$ irdb apply k.db -e '%a = structured.match ops{["arith.divf"]} in %root
> annotate %a "hot"' >/dev/null 2>&1
$ irdb undo k.db; irdb handles k.db; irdb undo k.db; irdb undo k.db; name
undid steps 4-5
undid step 3 (sql)
undid step 2 (sql)
arith.mulf
$ irdb redo k.db; irdb redo k.db; irdb redo k.db; irdb handles k.db
redid step 2 (sql)
redid step 3 (sql)
redid steps 4-5
%a  !transform.any_op  1 op
$ irdb redo k.db
irdb: error: nothing to redo
[1]

# A change ends the redo chain; a failure doesn't.
$ irdb undo k.db; irdb sql k.db --write "DELETE FROM ops WHERE id = 15" 2>/dev/null; irdb redo k.db
undid steps 4-5
redid steps 4-5
$ irdb undo k.db; rename addf; irdb redo k.db
undid steps 4-5
irdb: error: nothing to redo
[1]

# A restore is a change, which undo takes back.
$ irdb restore k.db 2; name; irdb undo k.db; name
restored the IR and handles of step 2
arith.subf
undid step 17 (restore)
arith.addf

# A fork inherits undo and redo, and copies no IR.
$ irdb session k.db fork try; irdb redo k.db; name; name --at main
forked session 'try' at step 18, and switched to it
redid step 17 (restore)
arith.subf
arith.addf
$ irdb session k.db fork twin; irdb sql k.db "SELECT count(*) FROM _old_ops WHERE step = (SELECT max(id) FROM steps)"
forked session 'twin' at step 20, and switched to it
count(*)
--------
       0
$ irdb session k.db fork middle --at 4; irdb undo k.db; name
forked session 'middle' at step 4, and switched to it
undid step 4 (transform.structured.match)
arith.divf
$ irdb session k.db | sed 's/ *20..-.*//'
   session  head  op         time
   main       18  undo 17
*  middle     23  undo 4
   try        20  redo 17
   twin       21  fork twin


$ irdb session k.db switch main; irdb session k.db switch main; name
switched to session 'main'
already in session 'main'
arith.addf

# Names.
$ irdb session k.db fork 12
irdb: error: '12' can't name a session: it would be taken for a step id
[1]
$ irdb session k.db fork ''
irdb: error: '' can't name a session: it must have 1 to 100 bytes
[1]
$ irdb session k.db fork 'two words'
irdb: error: 'two words' can't name a session: it has a space or a control character
[1]
$ irdb session k.db fork try
irdb: error: there is already a session 'try'
[1]
$ irdb session k.db switch tyr
irdb: error: there is no session 'tyr'; the sessions are: main, middle, try, twin
[1]
$ irdb session k.db drop main
irdb: error: 'main' is the current session; switch to another before you drop it
[1]
$ irdb session k.db drop
irdb: error: expected 'fork NAME', 'switch NAME' or 'drop NAME'
usage: irdb session DB [fork NAME | switch NAME | drop NAME] [OPTIONS]; see 'irdb session --help'
[2]
$ irdb session k.db switch try --at 1
irdb: error: --at goes only with fork
usage: irdb session DB [fork NAME | switch NAME | drop NAME] [OPTIONS]; see 'irdb session --help'
[2]

# A dropped session's steps stay, and so does its name in the past.
$ irdb session k.db drop try; name --at 20
dropped session 'try'; its steps stay, and its last is 20
arith.subf
$ irdb sql k.db "SELECT * FROM sessions"
name    head  is_current
------  ----  ----------
main      25           1
middle    23           0
twin      21           0
$ irdb sql k.db "SELECT * FROM sessions" --at 20
name  head  is_current
----  ----  ----------
main    18           0
try     20           1
$ irdb sql k.db "SELECT count(*), max(id) FROM steps" --at 3
count(*)  max(id)
--------  -------
       3        3
$ irdb sql k.db --write "DELETE FROM uses" --at 3
irdb: error: --write cannot change an earlier step; fork a session there
usage: irdb sql DB QUERY|-f FILE [OPTIONS]; see 'irdb sql --help'
[2]
$ irdb check k.db; irdb check k.db --at 20
ok
ok

# A later import can be undone and redone.
$ echo 'func.func private @g()' > g.mlir; irdb import k.db g.mlir
$ irdb undo k.db; irdb sql k.db "SELECT name FROM units"
undid step 26 (import)
name
--------------------
examples/kernel.mlir
$ irdb redo k.db; irdb export k.db --unit g; irdb check k.db
redid step 26 (import)
module {
  func.func private @g()
}

ok

# Another client may have turned on WAL, and have steps that are only in its side file.
$ python3 - <<'END'
> import sqlite3, subprocess
> reader = sqlite3.connect("k.db")
> reader.execute("PRAGMA journal_mode = WAL")
> reader.execute("SELECT * FROM steps").fetchall()
> subprocess.run(["irdb", "restore", "k.db", "3"])
> subprocess.run(["irdb", "diff", "k.db", "2", "main", "--stat"])
> END
restored the IR and handles of step 3
op          created  erased  modified  moved
arith.divf        0       0         1      0
total             0       0         1      0
