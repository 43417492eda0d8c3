$ irdb import k.db examples/kernel.mlir
$ irdb apply k.db -e '%mul = structured.match ops{["arith.mulf"]} in %root
> annotate %mul "hot"
> annotate %mul "cold"' > /dev/null
$ step() { irdb show k.db "$1" | sed -n 1p; }

# A name, with or without its dialect, and a number if several steps have it.
$ step structured.match; step transform.structured.match; step 'annotate#2'; step 'import#1'
step 2: transform.structured.match
step 2: transform.structured.match
step 4: transform.annotate
step 1: import
$ step annotate; step 'annotate#3'; step 'annotate#0'; step anotate
irdb: error: 2 steps are named 'annotate'; the choices are: annotate#1 (step 3), annotate#2 (step 4)
irdb: error: 2 steps are named 'annotate'; the choices are: annotate#1 (step 3), annotate#2 (step 4)
irdb: error: 2 steps are named 'annotate'; the choices are: annotate#1 (step 3), annotate#2 (step 4)
irdb: error: there is no session 'anotate', and no step of that name; did you mean 'annotate'?

# Each ^ goes back a step.
$ step 'annotate#2^'; step 'main^^'; step '2^'; step '2^^'; step '^'
step 3: transform.annotate
step 2: transform.structured.match
step 1: import
irdb: error: there is no step before step 1
irdb: error: there is no session '^', and no step of that name in this one; the sessions are: main
$ irdb export k.db --at 'annotate#1' | grep -o '{hot}'
{hot}

# Names and ^ follow the session's own line.
$ irdb session k.db fork other --at 'annotate#1^'
forked session 'other' at step 2, and switched to it
$ irdb apply k.db -e 'annotate %mul "warm"' > /dev/null; step annotate; step 'annotate^^'
step 6: transform.annotate
step 2: transform.structured.match

# A session's name comes first, whatever it looks like.
$ irdb session k.db fork import > /dev/null; irdb session k.db fork 'main^' > /dev/null
$ step import; step 'import#1'; step 'main^'; step 'main^^'
step 7: fork import
step 1: import
step 8: fork main^
step 7: fork import
$ irdb restore k.db 'annotate^'
restored the IR and handles of step 5
