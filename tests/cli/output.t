$ irdb import k.db examples/kernel.mlir
$ irdb export k.db > whole.mlir

# -o keeps a file's mode, and writes through a link.
$ echo old > out.mlir; chmod 640 out.mlir; ln -s out.mlir link.mlir
$ irdb export k.db -o link.mlir
$ cmp out.mlir whole.mlir && stat -c '%a %F' out.mlir link.mlir
640 regular file
777 symbolic link

# A failure leaves the old file, and nothing else.
$ irdb export k.db --op @nothing -o out.mlir 2>/dev/null
[1]
$ (ulimit -f 1; irdb export k.db --generic -o out.mlir 2>&1) | cat
irdb: error: cannot write 'out.mlir': File too large
$ (ulimit -f 1; irdb sql k.db --write "DELETE FROM ops WHERE name = 'memref.dealloc'" 2>&1) | cat
irdb: error: cannot read or write 'k.db': File too large
$ cmp out.mlir whole.mlir && ls out*
out.mlir
$ irdb export k.db -o missing/out.mlir
irdb: error: cannot write 'missing/out.mlir': No such file or directory
[1]

# The database is safe under any of its names.
$ ln -s k.db soft; ln k.db hard
$ for name in k.db ./k.db soft hard; do irdb export k.db -o $name; done
irdb: error: cannot write 'k.db': it is the database
irdb: error: cannot write './k.db': it is the database
irdb: error: cannot write 'soft': it is the database
irdb: error: cannot write 'hard': it is the database
[1]
$ irdb check k.db
ok

# What is not a regular file is written in place.
$ irdb export k.db -o >(cat > piped.mlir); wait $!; cmp piped.mlir whole.mlir
$ echo first > log; irdb export k.db -o /dev/stdout >> log; head -2 log
first
module {

# A full disk is an error, and a closed pipe is not.
$ irdb export k.db > /dev/full
irdb: error: cannot write the output: No space left on device
[1]
$ irdb --help > /dev/full
irdb: error: cannot write the output: No space left on device
[1]
$ endless='WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n'
$ irdb sql k.db "$endless" --format csv | head -2; echo ${PIPESTATUS[0]}
i
1
0
$ irdb sql k.db "$endless" | head -1; echo ${PIPESTATUS[0]}
    i
0

# A change is made even if nobody reads what it prints.
$ irdb sql k.db --write "$endless LIMIT 100000;
>   UPDATE ops SET name = 'arith.subf' WHERE name = 'arith.mulf'" | true
$ irdb export k.db | grep -c arith.subf
1

# A request to end takes the unfinished file with it.
$ irdb sql k.db "SELECT count(*) FROM ($endless)" -o never.csv 2>/dev/null &
$ until ls never.csv.* >/dev/null 2>&1; do sleep 0.05; done; kill $!; wait $! 2>/dev/null
[143]
$ ls | grep -c never
0
[1]

# The caret allows for tabs and for wide characters.
$ printf '\t"a.b"() {s = "日本語é"} : () -> ?\n' > wide.mlir
$ irdb import k.db wide.mlir
wide.mlir:1:38: error: expected non-function type
	"a.b"() {s = "日本語é"} : () -> ?
	                                ^
[1]
