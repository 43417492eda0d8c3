# Help, the version, and wrong usage.
$ irdb --version
irdb 0.1.0
$ irdb 2>&1 >/dev/null | sed -n 1p; echo ${PIPESTATUS[0]}
usage: irdb COMMAND ARGUMENTS [OPTIONS]
2
$ irdb help export | head -1
usage: irdb export DB [OPTIONS]

# Every command has help, which fits 80 columns.
$ commands=$(irdb --help | sed -n '/^commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
$ for command in $commands; do irdb $command --help > $command.help || echo $command; done
$ grep -L '^usage: irdb' *.help; cat *.help | awk 'length > 80 && !/^(usage|  irdb)/'

$ irdb improt k.db
irdb: error: unknown command 'improt'; did you mean 'import'?
[2]
$ irdb frobnicate
irdb: error: unknown command 'frobnicate'
[2]
$ irdb export k.db --genric
irdb: error: unknown option '--genric'; did you mean '--generic'?
usage: irdb export DB [OPTIONS]; see 'irdb export --help'
[2]
$ irdb export k.db --generic=yes
irdb: error: --generic takes no value
usage: irdb export DB [OPTIONS]; see 'irdb export --help'
[2]
$ irdb export k.db --op
irdb: error: --op needs a value: ID|@SYMBOL|FILE:LINE|%HANDLE
usage: irdb export DB [OPTIONS]; see 'irdb export --help'
[2]
$ irdb export
irdb: error: 'export' needs a database
usage: irdb export DB [OPTIONS]; see 'irdb export --help'
[2]
$ irdb import k.db
irdb: error: expected a FILE to import, or --pass-log
usage: irdb import DB FILE... [OPTIONS]; see 'irdb import --help'
[2]
$ irdb restore k.db
irdb: error: too few arguments
usage: irdb restore DB STEP [OPTIONS]; see 'irdb restore --help'
[2]
$ irdb check k.db extra
irdb: error: unexpected argument 'extra'
usage: irdb check DB [OPTIONS]; see 'irdb check --help'
[2]
$ test -e k.db
[1]

# Options come anywhere, with one dash or two, and `--` ends them.
$ cp examples/kernel.mlir ./-k.mlir
$ irdb import k.db -- -k.mlir
$ irdb export -generic --op=@relu k.db | head -1
"func.func"() <{function_type = (f32) -> f32, sym_name = "relu", sym_visibility = "private"}> ({

# The generated pages are current: `make docs` writes them again.
$ for command in '' $commands; do irdb help $command; done > help.txt
$ sed -n '/^```text/,/^```$/{/^```/!p}' $ROOT/docs/commands.md | diff - help.txt
$ python3 $ROOT/tools/schema_doc.py | diff $ROOT/docs/schema.md -

# A file of SQL in the place of the query.
$ irdb import f.db examples/kernel.mlir; echo 'SELECT 1' > one.sql; irdb sql f.db one.sql
irdb: error: QUERY is SQL; a file goes after -f
usage: irdb sql DB QUERY|-f FILE [OPTIONS]; see 'irdb sql --help'
[2]
