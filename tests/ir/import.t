$ units() { irdb sql $1 'SELECT name FROM units ORDER BY root' --format csv | tail -n +2; }
$ mkdir -p suite/b suite/.hidden empty
$ for name in suite/c suite/a 'suite/b/with space' suite/.hidden/x; do
>   echo 'func.func private @f()' > "$name.mlir"
> done
$ echo 'not IR' > suite/notes.txt; ln -s .. suite/b/loop

# Folders are walked in order, without hidden files or links to folders.
$ irdb import k.db suite/ examples/kernel.mlir - < suite/a.mlir
$ units k.db
suite/a.mlir
suite/b/with space.mlir
suite/c.mlir
examples/kernel.mlir
<stdin>
$ irdb import k.db empty
irdb: error: there is no .mlir or .mlirbc file in 'empty'
[1]

# A failure changes no byte, and leaves no new file.
$ printf 'func.func @f() {\n  return %%nothing : i32\n}\n' > suite/bad.mlir
$ cp k.db before.db; cp suite/a.mlir good.mlir
$ irdb import k.db good.mlir suite/bad.mlir
suite/bad.mlir:2:10: error: use of undeclared SSA value name
  return %nothing : i32
         ^
[1]
$ irdb import k.db missing.mlir
irdb: error: cannot read 'missing.mlir': No such file or directory
[1]
$ cmp k.db before.db
$ irdb import new.db suite 2>/dev/null
[1]
$ irdb import new.db --keep-going suite/bad.mlir 2>/dev/null
[1]
$ ls | grep -c new.db
0
[1]

$ irdb import new.db --keep-going suite missing.mlir
suite/bad.mlir:2:10: error: use of undeclared SSA value name
  return %nothing : i32
         ^
irdb: error: cannot read 'missing.mlir': No such file or directory
irdb: error: 2 of 5 inputs could not be imported
irdb: note: left out: suite/bad.mlir
irdb: note: left out: missing.mlir
[1]
$ units new.db
suite/a.mlir
suite/b/with space.mlir
suite/c.mlir

# Chunks keep the lines of their file. A ruler or a string is no mark.
$ cat > split.mlir <<'END'
> // -----
> "a.first"() {s = "// -----"} : () -> ()
> // ----------
> "a.second"() : () -> ()
>   // ----- // the third
> "a.third"(%undefined) : (i32) -> ()
> // -----
> "a.fourth"() : () -> ()
> END
$ sed 's/$/\r/' split.mlir > crlf.mlir
$ irdb import s.db --split-input-file --keep-going split.mlir crlf.mlir 2>&1 | grep irdb:
irdb: error: 2 of 8 inputs could not be imported
irdb: note: left out: split.mlir#3
irdb: note: left out: crlf.mlir#3
$ irdb sql s.db "SELECT u.name AS unit, o.name, place FROM units AS u
>   LEFT JOIN ops AS o ON o.parent = u.root LEFT JOIN locations ON op = o.id"
unit          name      place
------------  --------  --------------
split.mlir#1
split.mlir#2  a.first   split.mlir:2:1
split.mlir#2  a.second  split.mlir:4:1
split.mlir#4  a.fourth  split.mlir:8:1
crlf.mlir#1
crlf.mlir#2   a.first   crlf.mlir:2:1
crlf.mlir#2   a.second  crlf.mlir:4:1
crlf.mlir#4   a.fourth  crlf.mlir:8:1

# IR that does not verify is stored, unless --strict.
$ echo 'func.func @f() -> i32 { return }' > broken.mlir
$ irdb import b.db --strict broken.mlir 2>/dev/null
[1]
$ irdb import b.db broken.mlir 2>&1 | grep -c warning
1
$ irdb check b.db 2>/dev/null
[1]

# A folder that cannot be read is named, and --keep-going goes on past it. Root ignores permissions
# unless it gives up the capability to.
$ limited() { if [ $EUID = 0 ]; then setpriv --bounding-set -all --inh-caps -all irdb "$@"; else irdb "$@"; fi; }
$ mkdir -p mixed/a; cp good.mlir mixed/b.mlir; cp good.mlir mixed/C.MLIR; chmod 0 mixed/a
$ limited import mixed.db --keep-going mixed; chmod 700 mixed/a; units mixed.db
irdb: error: cannot read 'mixed/a': Permission denied
irdb: error: 1 of 3 inputs could not be imported
irdb: note: left out: mixed/a
mixed/C.MLIR
mixed/b.mlir
