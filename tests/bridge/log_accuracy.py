#!/usr/bin/env python3
"""Run random pipelines on random modules, by `irdb pass` and through a log in each style.

`irdb pass` tags the ops, so it knows which pass made each. An op of the final IR is right if the
log gives it the same creator. Usage: log_accuracy.py [CASES [SEED]]
"""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

IRDB = os.environ.get("IRDB", Path(__file__).resolve().parents[2] / "build/irdb")
OPT = shutil.which("mlir-opt-22") or sys.exit("log_accuracy.py: install mlir-22-tools")

AFTER, BEFORE = "--mlir-print-ir-after-all", "--mlir-print-ir-before-all"
SCOPE = ["--mlir-print-ir-module-scope", "--mlir-disable-threading"]
STYLES = {
    "after": [AFTER],
    "before": [BEFORE],
    "before and after": [BEFORE, AFTER],
    "after change": [AFTER, "--mlir-print-ir-after-change"],
    "after, module scope": [AFTER, *SCOPE],
    "before, module scope": [BEFORE, *SCOPE],
    "after, generic": [AFTER, "--mlir-print-op-generic"],
}
TARGETS = {True: 0.98, False: 0.95}

ANYWHERE = ["cse", "canonicalize", "loop-invariant-code-motion", "sccp", "control-flow-sink"]
ON_FUNCTIONS = ["affine-loop-unroll", "affine-scalrep", "affine-loop-invariant-code-motion",
                "affine-loop-normalize"]
ON_MODULES = ["inline", "symbol-dce"]
LOWERINGS = ["lower-affine", "arith-expand", "convert-scf-to-cf", "convert-arith-to-llvm"]
BINARY = ["addi", "addi", "muli", "subi", "xori", "maxsi", "ceildivsi"]


class Writer:
    """Writes functions with dead, repeated, constant and invariant ops for the passes to find."""

    def __init__(self, rng):
        self.rng, self.lines, self.count, self.callees = rng, [], 0, []

    def name(self):
        self.count += 1
        return f"%v{self.count}"

    def block(self, values, indices, size, depth):
        rng, values, expressions = self.rng, list(values), []
        for _ in range(size):
            a, b = rng.choice(values[-4:]), rng.choice(values)
            name, roll = self.name(), rng.random()
            place = f"{rng.choice(indices)} + {rng.randrange(3)}" if indices else ""
            if roll < 0.15 and depth < 2:
                self.lines.append(f"affine.for {name} = 0 to {rng.choice([2, 4, 9])} {{")
                last = self.block(values, [*indices, name], rng.randint(3, 7), depth + 1)
                self.lines += [f"affine.store {last}, %m[{name}] : memref<64xi32>", "}"]
                continue
            if roll < 0.22 and depth < 2:
                self.lines.append(f"{name} = scf.if %c -> i32 {{")
                for end in ("} else {", "}"):
                    last = self.block(values, indices, rng.randint(1, 3), depth + 1)
                    self.lines += [f"scf.yield {last} : i32", end]
                values.append(name)
                continue
            if roll < 0.32:
                text = f"arith.constant {rng.randint(1, 4)} : i32"
            elif roll < 0.42 and expressions:
                text = rng.choice(expressions)
            elif roll < 0.55 and indices:
                text = f"affine.load %m[{place}] : memref<64xi32>"
            elif roll < 0.62 and self.callees:
                text = (f"func.call @{rng.choice(self.callees)}({a}, {b}, %c, %m)"
                        " : (i32, i32, i1, memref<64xi32>) -> i32")
            else:
                text = f"arith.{rng.choice(BINARY)} {a}, {b} : i32"
            expressions.append(text)
            self.lines.append(f"{name} = {text}")
            values.append(name)
        return values[-1]

    def module(self):
        for name in ("private @leaf", "@middle", "@main"):
            arguments = "%a: i32, %b: i32, %c: i1, %m: memref<64xi32>"
            self.lines.append(f"func.func {name}({arguments}) -> i32 {{")
            last = self.block(["%a", "%b"], [], self.rng.randint(6, 14), 0)
            self.lines += [f"return {last} : i32", "}"]
            self.callees.append(name.split("@")[1])
        return "\n".join(self.lines) + "\n"


def random_passes(rng):
    """Pairs of a pass and whether it runs on each function."""
    names = rng.choices(ANYWHERE + ON_FUNCTIONS + ON_MODULES, k=rng.randint(2, 4))
    for lowering in LOWERINGS[:rng.randint(1, len(LOWERINGS))]:
        names += [lowering, *rng.choices(ANYWHERE + ON_MODULES, k=rng.randint(0, 2))]
    return [(name, name in ON_FUNCTIONS or (name not in ON_MODULES and rng.random() < 0.5))
            for name in names]


def pipeline(passes):
    text = ",".join(f"func.func({name})" if is_nested else name for name, is_nested in passes)
    return f"builtin.module({text})"


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))}\n{done.stderr}")
    return done.stderr


def creators(db):
    """For each op in text order: its name, its creator, and which run of that pass it was."""
    with closing(sqlite3.connect(db)) as connection:
        rows = connection.execute("""
            SELECT o.name, s.name, (SELECT count(*) FROM steps WHERE name = s.name AND id < s.id)
            FROM ops AS o JOIN blame AS b ON b.op = o.id JOIN steps AS s ON s.id = b.created
            ORDER BY o.pre""").fetchall()
    db.unlink()
    return rows


def try_case(seed, work, right, total):
    rng = random.Random(seed)
    source, log, db = work / "in.mlir", work / "log", work / "a.db"
    source.write_text(Writer(rng).module())
    passes = random_passes(rng)
    run(IRDB, "import", db, source)
    for one in passes:
        run(IRDB, "pass", db, pipeline([one]), "--opt", OPT)
    truth = creators(db)
    # The last pass changes nothing, and lets a log of dumps before each pass show the final IR.
    whole = pipeline([*passes, ("print-op-stats", False)])
    for style, flags in STYLES.items():
        for has_locations in TARGETS:
            log.write_text(run(OPT, source, f"--pass-pipeline={whole}", *flags,
                               *["--mlir-print-debuginfo"] * has_locations))
            run(IRDB, "import", db, source, "--pass-log", log, "--opt", "none")
            found = creators(db)
            width = 2 if style == "after change" else 3  # which omits the runs that did nothing
            right[style, has_locations] += sum(a[:width] == b[:width] for a, b in zip(truth, found))
            total[style, has_locations] += max(len(truth), len(found))


def main():
    cases, seed = (int(word) for word in [*sys.argv[1:], *["3", "0"][len(sys.argv) - 1:]])
    right, total = Counter(), Counter()
    with tempfile.TemporaryDirectory() as work:
        for case in range(seed, seed + cases):
            try_case(case, Path(work), right, total)
    print(f"{'style':22} {'ops':>6} {'locations':>10} {'none':>7}")
    for style in STYLES:
        shares = [right[style, key] / total[style, key] for key in TARGETS]
        print(f"{style:22} {total[style, True]:6} {shares[0]:10.1%} {shares[1]:7.1%}")
    return any(right[key] < TARGETS[key[1]] * total[key] for key in total)


if __name__ == "__main__":
    sys.exit(main())
