#!/bin/sh
# Times 12 tilings of a matmul, and writes the best to the file $1, as a script that mlir-opt runs.
# Any other arguments are options of `irdb tune`. $OPT names mlir-opt 22.
set -eu

script=${1:?usage: tune-matmul.sh SCRIPT [OPTION...]}
shift
EXAMPLES=$(dirname "$0")
OPT=${OPT:-mlir-opt}
export EXAMPLES OPT IRDB_OPT="$OPT"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

irdb import "$folder/mm.db" "$EXAMPLES/matmul.mlir"
irdb tune "$folder/mm.db" "$EXAMPLES/matmul-schedule.mlir" "$@" -o "$folder/ranking" \
    --run "\"\$EXAMPLES/run-on-cpu.sh\" {}"
cat "$folder/ranking"
best=$(grep -o 'tune-[0-9]*' "$folder/ranking" | sed -n 1p)
irdb log "$folder/mm.db" --at "$best" --script > "$script"

irdb export "$folder/mm.db" --at "$best" | "$OPT" > "$folder/best.mlir"
"$OPT" "$EXAMPLES/matmul.mlir" --transform-preload-library=transform-library-paths="$script" \
    --transform-interpreter | diff - "$folder/best.mlir"
echo "mlir-opt runs $script to the IR of $best"
