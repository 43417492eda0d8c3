#!/bin/sh
# Imports a kernel, queries it, outlines a loop and shows the result. `make demo` runs this.
set -eu

examples=$(cd "$(dirname "$0")" && pwd)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
cp "$examples/kernel.mlir" .

show() {
    printf '\n$ %s\n' "$1"
    eval "$1"
}

show "irdb import k.db kernel.mlir"
show "irdb query k.db loop-nests"
show "irdb apply k.db -e '%multiply = structured.match ops{[\"arith.mulf\"]} in %root'"
show "irdb sql k.db 'SELECT idx, name, producer_name FROM h_multiply JOIN operands ON op = id'"
show "irdb apply k.db -e '%loop = get_parent_op %multiply {op_name = \"scf.for\"}'"
show "irdb apply k.db -e '%dot, %call = loop.outline %loop {func_name = \"dot\"}'"
show "irdb export k.db --op @dot"
show "irdb log k.db"
