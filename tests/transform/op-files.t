# A faulty op file is refused at its line.
$ echo 'func.func private @f()' | irdb import k.db - && mkdir ops
$ cat > try.sh <<'END'
> printf '%s\n' '-- @op transform.my.op' '-- @operand target op' '-- @result out op optional' "$@" > ops/my.sql
> irdb apply k.db --ops ops -e "${SCRIPT:-my.op %root}" 2>&1 | grep -E '^step|: (error|warning|remark|note)'
> END
$ sh try.sh '-- @operand more thing'
ops/my.sql:4:18: error: expected the kind of handle: op, value, param or any
$ sh try.sh '-- @attribute n integer = "x"'
ops/my.sql:4:27: error: the default of 'n' is not an MLIR attribute of the kind integer
$ sh try.sh '-- @attribute n integer' '-- @attribute n string'
ops/my.sql:5:16: error: there is already an attribute named 'n'
$ sh try.sh '-- @fail'
ops/my.sql:4:5: error: unknown directive '@fail'
$ sh try.sh 'SELECT 1;' '-- @edits'
ops/my.sql:5:10: error: @edits must come before the first statement
$ sh try.sh 'SELECT 1' 'FROM {targte};'
ops/my.sql:5:6: error: no @operand or @result is named 'targte'
$ sh try.sh 'SELECT 1' '-- @let' 'SELECT 2;'
ops/my.sql:5:1: error: expected ';' before this directive
$ sh try.sh '' 'SELECT 1' 'FROM ops WHERE nmae = 1;'
ops/my.sql:6:16: error: no such column: nmae
$ sh try.sh 'SELECT :unknown;'
ops/my.sql:4:1: error: :unknown is neither an @attribute nor a column of an earlier directive
$ sh try.sh '-- @for each' 'SELECT 1;'
ops/my.sql:5:1: error: this @for each has no @end
$ sh try.sh '-- @end'
ops/my.sql:4:8: error: @end has no @for each, @if or @while before it
$ sh try.sh '-- @remark' 'SELECT 1;'
ops/my.sql:5:1: error: the columns of a diagnostic are message, and then any of note, op, value and handle; saw '1'
$ sh try.sh '-- @call nothing'
ops/my.sql:4:17: error: there is no procedure file _nothing.sql
$ sh try.sh '-- @run print'
ops/my.sql:4:14: error: there is no routine 'print' that this op may run
$ echo '-- @call again' > ops/_again.sql && sh try.sh '-- @call again'
ops/_again.sql:1:15: error: procedures may be nested at most 8 deep, and may not recur

# It can do no more than its header says, and its results must be real.
$ sh try.sh 'DELETE FROM ops;'
ops/my.sql:4:1: error: this SQL may only read, not change the IR
$ sh try.sh 'SELECT ir_erase(id) FROM {target};'
ops/my.sql:4:1: error: ir_erase() changes the IR, and this SQL may only read; `irdb sql` needs --write
$ sh try.sh '-- @edits' 'DELETE FROM steps;'
ops/my.sql:5:1: error: SQL can change only the IR: ops, "values", uses, attrs, symbols, regions, blocks and successors
$ SCRIPT='%r = my.op %root' sh try.sh 'INSERT INTO {out} (id) VALUES (77);'
<-e>:1:6: error: the result holds 77, which is not the id of an op
$ SCRIPT='my.op %root {cuont = 1}' sh try.sh '-- @attribute count integer optional'
<-e>:1:1: error: 'transform.my.op' op has no attribute 'cuont'; did you mean 'count'?
$ sh try.sh '-- @attribute count integer'
<-e>:1:1: error: 'transform.my.op' op requires attribute 'count'

# The directives.
$ echo "-- @remark
> SELECT 'saw ' || :n AS message;" > ops/_say.sql
$ sh try.sh '-- @attribute limit integer = 2' '-- @let' 'SELECT 0 AS n;' '-- @while' 'SELECT :n + 1 AS n WHERE :n < :limit;' '-- @call say' '-- @end' '-- @if' 'SELECT 1 WHERE 0;' '-- @else' '-- @warning' "SELECT '{not a hole}; -- @end' AS message;" '-- @end'
<-e>:1:1: remark: saw 1
<-e>:1:1: remark: saw 2
<-e>:1:1: warning: {not a hole}; -- @end
step 4 transform.my.op
$ sh try.sh '-- @for each' "SELECT value AS n FROM json_each('[1, 2, 3]');" '-- @skip' "SELECT 'no ' || :n AS message, 'in' AS note, id AS op FROM {target} WHERE :n = 2;" '-- @call say' '-- @end'
<-e>:1:1: remark: saw 1
<-e>:1:1: remark: saw 3
<-e>:1:1: error: no 2
<stdin>: note: in

# A file as Windows saves it.
$ printf '\357\273\277-- @op transform.my.op\r\n-- @operand target op\r\n-- @attribute n integer = 4\r\n-- @remark\r\nSELECT :n AS message\r\n' > ops/my.sql
$ irdb apply k.db --ops ops --quiet -e 'my.op %root' 2>&1 | head -1
<-e>:1:1: remark: 4
$ echo '-- @op transform.cast' > ops/my.sql && irdb apply k.db --ops ops -e '' 2>&1 | head -1
ops/my.sql:1:1: error: 'transform.cast' is already a built-in op

# The table of ops in the docs is that of the headers, and each example has under 30 lines.
$ python3 "$ROOT/tools/ops_doc.py" --check
$ awk '/^```sql file=/ { start = NR } /^```$/ && start { print (NR - start - 1 < 30); start = 0 }' "$ROOT/docs/writing-ops.md" | sort -u
1

# SQLite would skip what follows a NUL, or a comment that ends in CR alone.
$ rm -f ops/*; sh try.sh "$(printf -- '-- a comment\rSELECT no_such_function();')"
ops/my.sql:4:13: error: this line ends in CR alone; save the SQL with LF or CRLF
$ printf 'SELECT 1;\0SELECT no_such_function();' > ops/_hidden.sql; sh try.sh '-- @call hidden'
ops/_hidden.sql:1:10: error: there is a NUL byte in the SQL
$ irdb apply k.db -e '%none = sql.select "SELECT id FROM ops\00 WHERE 0"' 2>&1 | head -1
<-e>:1:9: error: there is a NUL byte in the SQL
$ irdb apply k.db -e 'sql.exec "-- a comment\0DSELECT no_such_function()"' 2>&1 | head -1
<-e>:1:1: error: this line ends in CR alone; save the SQL with LF or CRLF

# An operand that is not consumed is the script's own handle, which an op may not change.
$ rm -f ops/*; sh try.sh 'DELETE FROM {target};'
ops/my.sql:4:1: error: an operand is for reading, as later ops see the same handle; copy its rows to a result or a temp table
