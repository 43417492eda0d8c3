#!/usr/bin/env python3
"""Makes one small edit to a long function, numbers its values afresh as a compiler would, and
checks that `compare` shows the edit and little else."""

import os
import random
import subprocess
import tempfile
from pathlib import Path

IRDB = os.environ.get("IRDB", Path(__file__).resolve().parents[2] / "build/irdb")
OPS = 200
NAMES = ["addi", "subi", "muli"]


def generate(chance, is_periodic):
    """Arguments, and ops as (value, name, operands). A periodic body is like an unrolled loop."""
    arguments = ["a", "b", "c"]
    values, ops = list(arguments), []
    for i in range(OPS):
        other = arguments[i % 3] if is_periodic else chance.choice(arguments + values[-6:])
        ops.append((i, NAMES[i % 3] if is_periodic else chance.choice(NAMES), [values[-1], other]))
        values.append(i)
    return arguments, ops


def spell(arguments, ops):
    names = {value: f"%arg{i}" for i, value in enumerate(arguments)}
    names.update({op[0]: f"%{i}" for i, op in enumerate(ops)})
    lines = [f"func.func @f({', '.join(names[value] + ': i32' for value in arguments)}) -> i32 {{"]
    lines += [f"{names[value]} = arith.{name} {names[x]}, {names[y]} : i32"
              for value, name, (x, y) in ops]
    return "\n".join(lines + [f"return {names[ops[-1][0]]} : i32", "}"])


# Each edit returns the most lines that it should mark.
def insert(chance, arguments, ops):
    at = chance.randrange(1, len(ops))
    new = object()
    ops.insert(at, (new, chance.choice(NAMES), [ops[at - 1][0], "b"]))
    ops[at + 1] = (*ops[at + 1][:2], [new, ops[at + 1][2][1]])
    return 3


def insert_three(chance, arguments, ops):
    """Between two edits a periodic body may be paired a period off, which marks a few more."""
    return 4 * sum(insert(chance, arguments, ops) for _ in range(3))


def replace(chance, arguments, ops):
    at = chance.randrange(len(ops))
    ops[at] = (ops[at][0], "xori", ops[at][2])
    return 2


def change_operand(chance, arguments, ops):
    at = chance.randrange(1, len(ops))
    value, name, (x, y) = ops[at]
    ops[at] = (value, name, [x, "a" if y != "a" else "b"])
    return 2


def add_argument(chance, arguments, ops):
    arguments.insert(0, "new")
    return 2


def main():
    with tempfile.TemporaryDirectory() as folder:
        a, b = Path(folder, "a.mlir"), Path(folder, "b.mlir")
        for seed in range(int(os.environ.get("SEEDS", 6))):
            for edit in insert, insert_three, replace, change_operand, add_argument:
                chance = random.Random(seed)
                arguments, ops = generate(chance, seed % 2)
                a.write_text(spell(arguments, ops))
                most = edit(chance, arguments, ops)
                b.write_text(spell(arguments, ops))
                diff = subprocess.run([IRDB, "compare", a, b], check=True, capture_output=True,
                                      text=True).stdout
                marked = sum(line[0] in "+-" for line in diff.splitlines()[2:])
                assert 0 < marked <= most, f"seed {seed}, {edit.__name__}:\n{diff}"


main()
