# match.param.cmpi orders integers of any width as Python does.
$ echo 'func.func private @f()' | irdb import k.db -
$ python3 - > order.mlir <<'END'
> import operator
> numbers = [-2**127, -2**64 - 1, -2**64, -10, -9, 0, 9, 10, 2**64, 2**64 + 1, 2**127 - 1]
> print("transform.sequence failures(suppress) { ^bb0(%root: !transform.any_op):")
> for i, a in enumerate(numbers):
>     print(f"%p{i} = transform.param.constant {a} : i128 -> !transform.any_param")
> for i, a in enumerate(numbers):
>     for j, b in enumerate(numbers):
>         name = ["eq", "ne", "lt", "le", "gt", "ge"][(i + 2 * j) % 6 if i != j else i % 6]
>         holds = getattr(operator, name)(a, b)
>         print("transform.sequence %root : !transform.any_op failures(propagate) { ^bb0(%r: !transform.any_op):",
>               f"transform.match.param.cmpi {name} %p{i}, %p{j} : !transform.any_param",
>               "// expected-remark @below {{holds}}" if holds else "",
>               'transform.debug.emit_param_as_remark %p0, "holds" : !transform.any_param }', sep="\n")
> print("}")
> END
$ irdb opt order.mlir --transform-interpreter --verify-diagnostics > /dev/null

$ compare() {
>   irdb apply k.db --quiet -e "%a = param.constant $2 -> !transform.any_param
>     %b = param.constant $3 -> !transform.any_param
>     match.param.cmpi $1 %a, %b : !transform.any_param" 2>&1 | sed -n 's/.*error: //p'
> }
$ compare lt '18446744073709551617 : i128' '2 : i128'
expected parameter to be less than 2, got 18446744073709551617
$ compare gt '18446744073709551615 : ui64' '2 : ui64'
$ compare gt true false
expected parameter to be greater than 0, got -1
$ compare eq '18446744073709551617 : i128' '2 : i64'
mismatching integer attribute types in parameter #0
$ compare eq '2.0 : f32' '2.0 : f32'
non-integer parameter value not expected
$ compare eq '"2 : i64"' '"2 : i64"'
non-integer parameter value not expected

# SQL cannot compute with one, and says so.
$ irdb apply k.db --quiet -e '%big = param.constant -18446744073709551617 : i128 -> !transform.any_param
> %none = sql.select "SELECT id FROM ops, arg0 WHERE value < 0" (%big)' 2>&1 | head -1
<-e>:2:9: warning: arg0 holds -18446744073709551617 : i128, which is too wide for SQL, so its `value` is text and not a number
