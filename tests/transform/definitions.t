# What bare ops define stays defined, and SQL reads handles by name.
$ irdb import k.db examples/kernel.mlir
$ go() { irdb apply k.db --quiet "$@"; }
$ count() { irdb export k.db | grep -c "$1"; }
$ go -e '!op = !transform.any_op' -e '#size = 4 : i32'
$ go -e 'named_sequence @leaf(%x: !op {transform.readonly}) { annotate %x "old"
>   yield }'
$ go -e 'named_sequence @mark(%x: !op {transform.readonly}) {
>   include @leaf failures(propagate) (%x) : (!op) -> ()
>   yield }' -e '%adds = structured.match ops{["arith.addf"]} in %root : (!op) -> !op'
$ go -e 'include @mark failures(propagate) (%adds)' -e '%n = param.constant #size' -e 'annotate %adds "n" = %n'
$ count '{n = 4 : i32, old}'
2
$ irdb sql k.db --format csv "SELECT id, detail FROM steps WHERE kind = 'define'"
id,detail
2,!op #size
3,@leaf

# A new definition replaces the old one, until it is undone.
$ go -e '#size = 5' -e 'named_sequence @leaf(%x: !op {transform.readonly}) { annotate %x "new"
>   yield }'
$ go -e 'include @mark failures(propagate) (%adds)'; count new
2
$ irdb log k.db --script --verify >/dev/null
irdb: remark: in irdb, the script gives the session's IR
$ irdb undo k.db 2; irdb redo k.db; irdb undo k.db 2
undid steps 9-11
redid steps 9-11
undid steps 9-11
$ go -e 'include @mark failures(propagate) (%adds)'; count new
0
[1]
$ go --fork early --at 1 -e '%r = cast %root : !op to !op' 2>&1 | head -1
<-e>:1:19: error: undefined symbol alias id 'op'
$ irdb undo k.db 9
irdb: error: there are only ... commands to undo
[1]
$ irdb undo k.db 0 2>&1 | head -1
irdb: error: N is a number of commands, not '0'

$ irdb apply k.db -p limit=20 -e '%pair:2 = split_handle %adds' \
>   -e '%low = sql.select "SELECT id FROM h_adds WHERE id < (SELECT value FROM h_limit)"' \
>   -e '%rest = sql.select "SELECT id FROM arg0 EXCEPT SELECT id FROM \"h_pair#0\" EXCEPT SELECT 0 FROM H_LOW" (%adds)' | grep select
step ... transform.sql.select: %low holds 1 op
step ... transform.sql.select: %rest holds 1 op
$ irdb export k.db --op %rest
%... = arith.addf %p, %b {n = 4 : i32, old} : f32
$ irdb export k.db --op %n
irdb: error: %n holds params, and not ops
[1]

# A diff of a dry run leaves the file as it was.
$ cp k.db before.db; go --dry-run --diff --fork f -e 'annotate %low "tried"' | grep -c '^+.*tried'; cmp k.db before.db
1
$ go --diff -e 'annotate %low "done"' | grep -c '^+.*done'; count done
1
1

# An op file's integers go where either type of param is wanted.
$ mkdir ops; printf '%s\n' '-- @op transform.my.four' '-- @result n param' 'INSERT INTO {n} (id) VALUES (4);' > ops/four.sql
$ export IRDB_OPS=:ops
$ go -e '%a = my.four' -e 'match.param.cmpi eq %a, %a : !transform.param<i64>' -e '%b = my.four'
$ go --ops ops -e 'annotate %low "a" = %a : !op, !transform.any_param'
$ go -e 'annotate %low "b" = %b : !op, !transform.param<i64>'; count 'a = 4 : i64, b = 4 : i64'
1
$ irdb log k.db --script --verify >/dev/null
irdb: remark: in irdb, the script gives the session's IR
$ IRDB_OPS=missing go -e print 2>&1 | tail -1
irdb: note: IRDB_OPS names 'missing'

# A shell can work in another session.
$ irdb shell k.db --fork side --at 1 --format csv <<'END' | grep -v '^step\|^%\|^  '
> %muls = structured.match ops{["arith.mulf"]} in %root
>     : (!transform.any_op) -> !transform.any_op
> annotate %muls "aside"
> SELECT count(*) AS marked FROM attrs WHERE name IN ('aside', 'old');
> END
marked
1
$ count aside
0
[1]

# A declaration may name its arguments.
$ echo 'module attributes {transform.with_named_sequence} {
>   transform.named_sequence @elsewhere(%op: !transform.any_op {transform.readonly})
> }' | irdb opt --opt none | grep elsewhere
  transform.named_sequence @elsewhere(!transform.any_op {transform.readonly})
