# Several processes on one file, signals, and files that cannot be written.
#
# `hold DB FILE` starts an import of FILE and then of a pipe, and returns once it has opened the pipe:
# it then has the write lock and uncommitted rows, until `release` gives it its text.
$ hold() { rm -f pipe; mkfifo pipe; env --default-signal=INT irdb import "$1" "$2" pipe & held=$!; exec 7> pipe; }
$ release() { echo "$1" >&7; exec 7>&-; wait $held; }
$ units() { irdb sql "$1" 'SELECT name FROM units ORDER BY root' --format csv | tail -n +2 | xargs; }
$ has_open() { ls -l /proc/$1/fd | grep -q "/$2\$"; }
$ await() { for _ in $(seq 6000); do "$@" && return; sleep 0.02; done; echo "never: $*"; }
$ for name in a b c; do echo "func.func private @$name()" > $name.mlir; done

# A reader sees only what is committed, and a second writer waits for its turn.
$ irdb import k.db a.mlir; hold k.db b.mlir
$ ls k.db*; units k.db; irdb check k.db --at 1
k.db
k.db-journal
a.mlir
ok
$ irdb import k.db c.mlir 7>&- & second=$!; await has_open $second k.db
$ release '' && wait $second && units k.db && irdb check k.db
a.mlir b.mlir pipe c.mlir
ok

# It does not wait for ever.
$ irdb import busy.db a.mlir; hold busy.db b.mlir
$ irdb undo busy.db
irdb: error: 'busy.db' is busy: another process is using it; try again
[1]
$ release '' && units busy.db
a.mlir b.mlir pipe

# Imports that race to create a file all end up in it.
$ for i in 1 2 3 4; do (irdb import race.db a.mlir 2>&1 && echo stored) & done | grep -v -e 'is busy' -e 'a unit named' | uniq -c > outcomes
$ read -r count word < outcomes; echo $word; test "$(units race.db | wc -w)" = $count; irdb check race.db; ls race*
stored
ok
race.db

# The one that made the file fails, and removes it. The other is stored, or else is told.
$ hold lost.db a.mlir 2> /dev/null
$ irdb import lost.db b.mlir 7>&- 2> said & second=$!; await has_open $second lost.db
$ release 'not MLIR'
[1]
$ if wait $second; then test "$(units lost.db)" = b.mlir; else grep -q "'lost.db' was removed .*; try again" said; fi

# Ctrl-C takes back an import, and a file that it made.
$ irdb import i.db examples/kernel.mlir; irdb export i.db > before.mlir
$ unchanged() { irdb export $1 | cmp - before.mlir && irdb check $1 && ls $1*; }
$ hold i.db a.mlir 2> /dev/null; kill -INT $held; exec 7>&-; wait $held
[130]
$ unchanged i.db
ok
i.db
$ hold never.db a.mlir 2> /dev/null; kill -INT $held; exec 7>&-; wait $held
[130]
$ ls | grep never
[1]

# And an edit or a script that has made changes, and is then busy with SQL.
$ endless='WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n'
$ interrupt() { env --default-signal=INT irdb "$@" 2> said & await test -e i.db-journal; kill -INT $!; wait $!; echo $?; grep -o 'error: .*' said; }
$ interrupt sql i.db --write "UPDATE ops SET name = 'arith.subf' WHERE name = 'arith.mulf'; SELECT 1 FROM ($endless) WHERE i = 0"
130
error: interrupted
$ interrupt apply i.db --quiet -e "annotate %root \"x.seen\"
> %none = sql.select \"SELECT i FROM ($endless) WHERE i = 0\""
130
error: interrupted
$ unchanged i.db; irdb handles i.db 2>&1 | grep -c %none
ok
i.db
0
[1]

# And one that is waiting for the opt tool, which ends too.
$ printf '#!/bin/sh\n[ "$1" = --version ] && exec echo "Mock version 1"\necho $$ > tool.pid; kill -INT $PPID; exec sleep 600\n' > mock; chmod +x mock
$ TMPDIR=$PWD env --default-signal=INT irdb apply i.db --quiet --opt ./mock -e 'annotate %root "x.seen"
> %new = apply_registered_pass "canonicalize" to %root' 2> said & wait $!
[130]
$ grep -o 'interrupted.*' said; kill -0 "$(cat tool.pid)" 2> /dev/null || unchanged i.db
interrupted; the opt tool 'mock' was stopped
ok
i.db

# It stops a query that would never end.
$ mkfifo rows; env --default-signal=INT irdb sql i.db "$endless" --format csv > rows 2> /dev/null &
$ { read -r header; kill -INT $!; cat > /dev/null; } < rows; wait $!
[130]

# A killed import, too large for the cache, has written into the file. The next command takes that back.
$ python3 -c 'for i in range(400): print(f"func.func private @f{i}() attributes {{text = \"{i:0100000}\"}}")' > large.mlir
$ irdb import large.db examples/kernel.mlir; cp large.db original
$ crash() { hold "$1" large.mlir; kill -KILL $held; wait $held; exec 7>&-; }
$ crash large.db 2> /dev/null; test $(stat -c %s large.db) -gt 2000000 && cp large.db-journal hot
$ unchanged large.db && cmp large.db original
ok
large.db

# The journal of a database that was removed is not played into a new one of that name.
$ cp hot again.db-journal; irdb import again.db a.mlir; units again.db; irdb check again.db
a.mlir
ok

# A read-only file in a read-only folder can be read in every way. Root ignores permissions unless it
# gives up the capability to.
$ mkdir shelf; irdb import shelf/k.db examples/kernel.mlir
$ irdb apply shelf/k.db --quiet -e '%loops = structured.match ops{["scf.for"]} in %root
> annotate %loops "hot"'
$ limited() { if [ $EUID = 0 ]; then setpriv --bounding-set -all --inh-caps -all irdb "$@"; else irdb "$@"; fi; }
$ read_all() {
>   limited sql shelf/k.db 'SELECT count(*) AS loops FROM h_loops' --format csv | xargs
>   limited export shelf/k.db | grep -c hot
>   limited export shelf/k.db --at 1 | cmp - before.mlir
>   limited diff shelf/k.db 1 | grep -c '^+.*hot'
>   limited blame shelf/k.db > /dev/null && limited report shelf/k.db -o page.html && limited check shelf/k.db
>   limited undo shelf/k.db
> }
$ cp shelf/k.db original; chmod a-w shelf/k.db; read_all
loops 5
5
5
ok
irdb: error: cannot write 'shelf/k.db': the file is read-only
[1]
$ chmod u+w shelf/k.db; chmod a-w shelf; read_all
loops 5
5
5
ok
irdb: error: cannot write 'shelf/k.db': its folder is read-only, and a change needs a journal there
[1]
$ limited import shelf/new.db a.mlir
irdb: error: cannot create 'shelf/new.db': Permission denied
[1]
$ chmod u+w shelf; cmp shelf/k.db original; ls shelf
k.db
