$ irdb import k.db examples/kernel.mlir
$ marks() { irdb export k.db "$@" | grep -o 'mark_[a-z0-9]*' | sort -u | paste -sd' '; }
$ heads() { irdb sql k.db --format tsv 'SELECT name FROM sessions ORDER BY is_current DESC, 1' | tail -n +2 | paste -sd' '; }

# A fork is made with the command, and the current session stays as it is.
$ irdb apply k.db --fork a -e '%adds = structured.match ops{["arith.addf"]} in %root'
step 3 transform.structured.match: %adds holds 2 ops
$ irdb apply k.db --session a -e 'annotate %adds "mark_a"' --quiet
$ heads; marks; marks --at a; irdb handles k.db
main a

mark_a
$ irdb sql k.db --write --fork b --at a "SELECT ir_set_attr(id, 'mark_b', 1) FROM h_adds" >/dev/null
$ marks --at b
mark_a mark_b
$ irdb undo k.db --session b
undid step ... (sql)
$ marks --at b
mark_a
$ irdb import k.db --session b examples/dense.mlir
$ irdb apply k.db --session b --unit dense -e 'annotate %root "mark_unit"' --quiet
$ marks --at b --unit dense; irdb sql k.db --format csv 'SELECT count(*) AS units FROM units'
mark_unit
units
1

# A failure, or a dry run, leaves no fork. One that keeps steps keeps it.
$ irdb apply k.db --fork c -e 'print %missing' 2>/dev/null
[1]
$ irdb apply k.db --fork c -e '%a, %b = split_handle %root' 2>/dev/null
[1]
$ irdb apply k.db --fork c --dry-run --quiet -e 'annotate %root "mark_c"'
$ heads
main a b
$ irdb apply k.db --fork c --keep --quiet -e 'annotate %root "mark_c"' -e '%a, %b = split_handle %root' 2>/dev/null
[1]
$ heads; marks --at c
main a b c
mark_c
$ irdb apply k.db --session a -e '%a, %b = split_handle %root' 2>/dev/null
[1]
$ irdb sql k.db --format csv "SELECT session FROM steps WHERE outcome = 'failed' ORDER BY id DESC LIMIT 1"; heads
session
a
main a b c

$ irdb apply k.db --fork a -e 'print'
irdb: error: there is already a session 'a'
[1]
$ irdb apply k.db --session d -e 'print'
irdb: error: there is no session 'd'; the sessions are: ...
[1]
$ irdb apply k.db --at 1 -e 'print' 2>&1 | head -1
irdb: error: an earlier step cannot change; --at goes with --fork NAME
$ irdb undo k.db --session a --fork e 2>&1 | head -1
irdb: error: give either --session or --fork; --at says where a fork starts
$ irdb sql k.db --session a 'SELECT 1' 2>&1 | head -1
irdb: error: --session and --fork go with --write; --at NAME reads a session

# Workers that run at once each get a fork of their own, from the same point.
$ for w in 1 2 3 4; do
>   (irdb apply k.db --quiet --fork w$w -e "%f = structured.match ops{[\"func.func\"]} in %root" &&
>    irdb apply k.db --quiet --session w$w -e "annotate %f \"mark_$w\"") &
> done; wait
$ for w in 1 2 3 4; do marks --at w$w; done; marks; irdb check k.db
mark_1
mark_2
mark_3
mark_4

...
