$ echo 'func.func private @f()' | irdb import k.db - && mkdir ops
$ procedure() { name=$1; shift; printf '%s\n' "$@" > "ops/_$name.sql"; }
> try() {
>   printf '%s\n' '-- @op transform.my.op' '-- @operand target op' '-- @attribute n integer = 5' "$@" > ops/my.sql
>   irdb apply k.db --ops ops --quiet -e "${SCRIPT-my.op %root}" 2>&1 | sed -nE '/: (error|remark)/p'
> }
> say() { printf '%s\n' '-- @remark' "SELECT $1 AS message;"; }

# An input is a parameter, a constant, or else the caller's parameter of its name. Only the outputs come back.
$ procedure add '-- Adds.' '-- @input n, more -- numbers' '-- @output sum' '-- @let' 'SELECT :n + :more AS sum, 0 AS n, 0 AS mine;'
$ try '-- @let' 'SELECT 7 AS mine;' '-- @call add(more = -1)' "$(say "format('%d %d %d', :sum, :n, :mine)")" \
>     "-- @call add( n = '20' , more=:sum )" "$(say :sum)"
<-e>:1:1: remark: 4 5 7
<-e>:1:1: remark: 24

# Each call starts afresh, and a name may be both an input and an output.
$ procedure odd '-- @input i, count' '-- @output word, count' '-- @if' "SELECT 'odd' AS word, :count + 1 AS count WHERE :i % 2;" '-- @end'
$ try '-- @let' 'SELECT 0 AS count;' '-- @for each' 'SELECT 1 AS i UNION ALL SELECT 2;' '-- @call odd' "$(say 'quote(:word) || :count')" '-- @end'
<-e>:1:1: remark: 'odd'1
<-e>:1:1: remark: NULL1

# A procedure has the handles that it declares, and its @verify sees the attributes that it is given.
$ procedure look '-- @handle target' '-- @input limit' '-- @verify' "SELECT 'too high' AS message WHERE :limit > 5;" "$(say ':target_kind || (SELECT id = :unit FROM {target})')"
$ try '-- @call look(limit = :n)'
<-e>:1:1: remark: op1
$ SCRIPT='my.op %root {n = 6}' try '-- @call look(limit = :n)'
<-e>:1:1: error: 'transform.my.op' op too high

# These are found as the files are read, even by a script that does not use the op.
$ SCRIPT=
$ try '-- @call add()'
ops/my.sql:4:10: error: the procedure's input 'more' needs a value, and nothing has set :more
$ try '-- @call add(more = :typo)'
ops/my.sql:4:14: error: the procedure's input 'more' needs a value, and nothing has set :typo
$ try '-- @call add(less = 1)'
ops/my.sql:4:14: error: add has no @input named 'less'
$ try '-- @call add(more = 1, more = 2)'
ops/my.sql:4:24: error: 'more' is given twice
$ try '-- @call add(more)'
ops/my.sql:4:18: error: expected '=' and a value for 'more'
$ try '-- @call add(more = 1.5)'
ops/my.sql:4:22: error: expected ',' or ')'
$ try '-- @call add(more = 9223372036854775808)'
ops/my.sql:4:21: error: expected a :parameter, a 64-bit integer or 'text'
$ try "-- @call add(more = 'open"
ops/my.sql:4:21: error: expected a :parameter, a 64-bit integer or 'text'
$ try '-- @input n'
ops/my.sql:4:10: error: @input belongs at the top of a procedure
$ procedure bad '-- @input a, a'; try '-- @call bad()'
ops/_bad.sql:1:14: error: 'a' is declared twice
$ procedure bad '-- @output a' 'SELECT 1 AS a;'; try '-- @call bad()'
ops/_bad.sql:1:12: error: the procedure never sets its output 'a'
$ procedure bad 'SELECT 1,' '       :n;'; try '-- @call bad()'
ops/_bad.sql:2:8: error: :n is neither an @input nor a column of an earlier directive
$ procedure bad 'SELECT 1 FROM {target};'; try '-- @call bad()'
ops/_bad.sql:1:15: error: no @handle is named 'target'
$ procedure bad '-- @handle other'; try '-- @call bad()'
ops/my.sql:4:10: error: no @operand or @result is named 'other'
$ procedure bad '-- @edits'; try '-- @call bad()'
ops/_bad.sql:1:10: error: @edits belongs in an op; a procedure has @input, @output and @handle
$ unset SCRIPT

# Where only SQLite knows a statement's columns, the same is found before the script starts.
$ procedure star '-- @output id, nothing' '-- @let' 'SELECT * FROM ops;'; try '-- @call star()'
ops/_star.sql:1:16: error: the procedure never sets its output 'nothing'
$ try '-- @let' 'SELECT * FROM ops;' '-- @call add()'
ops/my.sql:6:10: error: the procedure's input 'more' needs a value, and nothing has set :more

# Without brackets, a procedure that has no header shares everything. So does a built-in one, in which
# the op's folder can replace those that it calls.
$ procedure double '-- @let' 'SELECT :n * 2 AS n, count(*) AS targets FROM {target};'
$ try '-- @call double' "$(say ':n + :targets')"
<-e>:1:1: remark: 11
$ procedure chain_loops "$(say "format('%d %d', :earlier = :loop, :n)")"
$ try '-- @edits' '-- @let' "SELECT ir_create('start', id, 'builtin.module {}') AS loop FROM blocks;" '-- @call split_loop' "$(say ':later = :tail')"
<-e>:1:1: remark: 1 5
<-e>:1:1: remark: 1

# Every built-in call has brackets. As a user's files, the built-in ones pass the checks on parameters.
$ built_in=$ROOT/sql/transform/ops; grep -rh -- '-- @call' "$built_in" | grep -vc ')$'
0
[1]
$ rm ops/*; cp "$built_in"/*/_*.sql ops
> for file in $(grep -l '@call' "$built_in"/*/[a-z]*.sql); do
>   sed 's/@op transform\./&my./; /@run/d' "$file" > "ops/$(basename "$file")"
> done
$ irdb apply k.db --ops ops --quiet -e '%none = structured.match ops{["x.none"]} in %root
> %a, %b, %c, %d, %e = split_handle %none
> %0 = my.get_parent_op %none  %1 = my.loop.get_parent_for %none  %2 = my.irdb.get_inits %none
> %3 = my.get_result %none {raw_position_list = [0]}  %4 = my.structured.match %root {interface = 2}
> my.debug.emit_remark_at %none {message = ""}  my.apply_licm %none
> %5 = my.loop.coalesce %a  %6 = my.loop.peel %b  %7 = my.loop.outline %c {func_name = "f"}
> my.loop.unroll %d {factor = 2}  my.loop.promote_if_one_iteration %e'

# No two folders have a file of one name.
$ basename -a "$built_in"/*/*.sql | sort | uniq -d
