# Input past a limit of docs/limits.md is refused by name, with 1 GB of memory to do it in.
$ cat > capped <<'EOF'
> # AddressSanitizer cannot start under a cap on address space.
> ldd "$(command -v irdb)" | grep -q asan || ulimit -v 1000000
> irdb "$@" 2>&1 > /dev/null | grep -m1 -o 'error: .*' | cut -c1-200
> exit "${PIPESTATUS[0]}"
> EOF
$ refuse() { python3 -c "print($1)" > in.mlir; bash capped import refused.db in.mlir; }
$ attribute() { refuse "'\"a.b\"() {c = ' + $1 + '} : () -> ()'"; }

# Nesting.
$ refuse "'\"a.b\"() ({' * 100000"
error: nesting is deeper than the limit of 1000 levels
[1]
$ refuse "'module {' * 100000"
error: nesting is deeper than the limit of 1000 levels
[1]
$ attribute "'[' * 100000"
error: nesting is deeper than the limit of 1000 levels
[1]
$ attribute "'{a = ' * 100000"
error: nesting is deeper than the limit of 1000 levels
[1]
$ attribute "'tuple<' * 100000"
error: nesting is deeper than the limit of 1000 levels
[1]
$ attribute "'(' * 100000"
error: nesting is deeper than the limit of 1000 levels
[1]
$ attribute "'dense<' + '[' * 100000 + '1' + ']' * 100000 + '> : tensor<' + '1x' * 100000 + 'i8>'"
error: nesting is deeper than the limit of 1000 levels
[1]
$ attribute "'loc(' + 'callsite(' * 100000"
error: nesting is deeper than the limit of 1000 levels
[1]
$ attribute "'affine_map<(d) -> (' + '(' * 100000"
error: nesting is deeper than the limit of 1000 levels
[1]
$ attribute "'affine_map<(d) -> (' + '-' * 100000 + 'd)>'"
error: nesting is deeper than the limit of 1000 levels
[1]
$ attribute "'affine_map<(d)[s] -> (d' + ' floordiv s' * 100000 + ')>'"
error: nesting is deeper than the limit of 1000 levels
[1]
$ refuse "'#a0 = 1', *(f'#a{i + 1} = [#a{i}]' for i in range(100000)), '\"a.b\"() {c = #a100000} : () -> ()'"
error: nesting is deeper than the limit of 1000 levels
[1]
$ refuse "'!t0 = i1', *(f'!t{i + 1} = tuple<!t{i}>' for i in range(100000)), '\"a.b\"() : () -> !t100000'"
error: nesting is deeper than the limit of 1000 levels
[1]
$ refuse "'#l0 = loc(unknown)', *(f'#l{i + 1} = loc(\"n\"(#l{i}))' for i in range(100000)), '\"a.b\"() : () -> () loc(#l100000)'"
error: nesting is deeper than the limit of 1000 levels
[1]

# Aliases that double at each step.
$ refuse "'#a0 = 1', *(f'#a{i + 1} = [#a{i}, #a{i}]' for i in range(60)), '\"a.b\"() {c = #a60} : () -> ()'"
error: aliases and nested attributes expand past the limit of 192 MB plus 8 times the size of the input
[1]
$ refuse "'!t0 = i1', *(f'!t{i + 1} = tuple<!t{i}, !t{i}>' for i in range(60)), '\"a.b\"() : () -> !t60'"
error: aliases and nested attributes expand past the limit of 192 MB plus 8 times the size of the input
[1]
$ refuse "'!t0 = i1', *(f'!t{i + 1} = !a.b<!t{i}, !t{i}>' for i in range(60)), '\"a.b\"() : () -> !t60'"
error: aliases and nested attributes expand past the limit of 192 MB plus 8 times the size of the input
[1]
$ refuse "'#l0 = loc(\"f\":1:1)', *(f'#l{i + 1} = loc(callsite(#l{i} at #l{i}))' for i in range(60)), '\"a.b\"() : () -> () loc(#l60)'"
error: aliases and nested attributes expand past the limit of 192 MB plus 8 times the size of the input
[1]

# Integers, and constants that are far larger than their text.
$ attribute "'9' * 1000000 + ' : i16000000'"
error: integer constant is wider than the limit of 65536 bits
[1]
$ attribute "'dense<1> : tensor<2xi65537>'"
error: elements are wider than the limit of 65536 bits
[1]
$ attribute "'dense<[' + '1, 2, ' * 200000 + '3]> : tensor<400001xi65536>'"
error: aliases and nested attributes expand past the limit of 192 MB plus 8 times the size of the input
[1]
$ attribute "'array<i65536: ' + '1, 2, ' * 200000 + '3>'"
error: aliases and nested attributes expand past the limit of 192 MB plus 8 times the size of the input
[1]
$ refuse "'%a:2000000000 = \"a.b\"() : () -> i1'"
error: integer value is out of range
[1]
$ refuse "'\"a.b\"(%a#2000000000) : (i1) -> ()'"
error: use of undeclared SSA value name
[1]
$ ls refused.db
ls: cannot access 'refused.db': No such file or directory
[2]

# A constant that only stands for many elements costs nothing.
$ attribute "'dense<1> : tensor<1000000000x1000000000xi64>'"; rm refused.db

# Unrolling.
$ cat > loop.mlir <<'EOF'
> func.func @f(%n: index) {
>   scf.for %i = %n to %n step %n {
>     func.call @f(%i) : (index) -> ()
>   }
>   affine.for %i = 0 to 4000000000 {
>     func.call @f(%i) : (index) -> ()
>   }
>   return
> }
> EOF
$ irdb import loop.db loop.mlir > /dev/null
$ unroll() { bash capped apply loop.db -e "%l = structured.match ops{[\"$1\"]} in %root loop.unroll %l {factor = $2}"; }
$ unroll scf.for 2000000000
error: unrolling by 2000000000 would pass the limit of 1000000 new ops for one loop
[1]
$ unroll affine.for 2000000000
error: unrolling by 2000000000 would pass the limit of 1000000 new ops for one loop
[1]
$ unroll scf.for 9223372036854775807
error: unrolling by 9223372036854775807 would pass the limit of 1000000 new ops for one loop
[1]
$ for i in $(seq 60); do sed "s/@f/@f$i/" loop.mlir; done | irdb import many.db - > /dev/null
$ mv many.db loop.db; unroll scf.for 200000
error: unrolling by 200000 would pass the limit of 20000000 new ops for one step
[1]

# Op files.
$ op() { python3 -c "print('-- @op transform.try\n' + $1)" > ops/try.sql; bash capped apply loop.db --ops ops -e try; }
$ mkdir ops; echo '-- @call again' > ops/_again.sql
$ op "'SELECT 1;' * 10001"
error: an op may have at most 10000 statements
[1]
$ op "'-- @if\nSELECT 1;\n' * 33"
error: directives may be nested at most 32 deep
[1]
$ op "'-- @call again'"
error: procedures may be nested at most 8 deep, and may not recur
[1]

# IR at the limit of nesting works as any other does.
$ nest() { python3 -c "print('\"a.outer\"() ({' * $1, '\"a.inner\"() : () -> ()', '}) : () -> ()' * $1)"; }
$ nest 1000 > deep.mlir; bash capped import deep.db deep.mlir
error: nesting is deeper than the limit of 1000 levels
[1]
$ { echo 'module {'; nest 999; echo '} module {}'; } > deep.mlir; bash capped import deep.db deep.mlir
error: nesting is deeper than the limit of 1000 levels
[1]
$ nest 999 > deep.mlir; bash capped import deep.db deep.mlir
$ irdb check deep.db; irdb export deep.db > before.mlir; bash capped import again.db before.mlir; grep -c a.outer before.mlir
ok
999
$ bash capped sql deep.db --write "UPDATE ops SET name = 'a.renamed' WHERE name = 'a.inner'"
$ irdb diff deep.db 1 2 | grep -o '^[-+].*"a\.[ir][a-z]*"' | tr -d ' '
-"a.inner"
+"a.renamed"
$ for command in blame 'report -o deep.html' 'export --locations' 'export --generic' undo; do bash capped $command deep.db; done
$ irdb export deep.db | cmp - before.mlir

# Edits cannot take it deeper.
$ edit() { bash capped sql deep.db --write "$1 FROM ops WHERE name = 'a.inner'"; }
$ edit "SELECT ir_create('before', id, '$(nest 1)')"
error: ops would be nested deeper than the limit of 1000 levels
[1]
$ edit "SELECT ir_clone('before', id, (SELECT max(op) - 3 FROM regions))"
error: ops would be nested deeper than the limit of 1000 levels
[1]
$ irdb export deep.db | cmp - before.mlir
$ edit "SELECT ir_create('after', (SELECT id FROM ops WHERE parent = 1), '\"a.new\"() ({ \"a.new\"() ({}) : () -> () }) : () -> ()')"
$ edit "SELECT ir_move('before', parent, (SELECT min(id) FROM ops WHERE name = 'a.new'))"
error: ops would be nested deeper than the limit of 1000 levels
[1]
$ edit "SELECT ir_move('before', parent, (SELECT max(id) FROM ops WHERE name = 'a.new'))"
$ irdb export deep.db | grep -c a.new
2

# Regions and attributes count apart, so an edit of the deepest op leaves text that can be read.
$ { yes 'module {' | head -999; echo '"a.b"() : () -> ()'; yes '}' | head -999; } | irdb import deepest.db -
$ irdb sql deepest.db --write "SELECT ir_set_attr(id, 'a', '[[[[1]]]]') FROM ops WHERE name = 'a.b'" > /dev/null
$ irdb export deepest.db | irdb opt | grep -c '\[\[\[\[1'
1
