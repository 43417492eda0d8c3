#!/bin/sh
# Lowers the IR in the file $1 to LLVM, and runs its @main. Any other arguments are flags for
# mlir-opt, which $OPT names; mlir-runner and its library are found beside it.
set -eu
opt=$(realpath "$(command -v "${OPT:-mlir-opt}")")
bin=$(dirname "$opt")
"$opt" "$@" --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
    --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts |
    "$bin/mlir-runner" -O3 --entry-point-result=void \
        --shared-libs="$bin/../lib/libmlir_c_runner_utils.so"
