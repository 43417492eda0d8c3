#!/usr/bin/env python3
"""mlir-opt accepts each function of generated IR, and a sample of its other ops, once extracted."""

import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

IRDB = os.environ.get("IRDB", "build/irdb")
OPT = shutil.which("mlir-opt-22") or sys.exit("extract.py: install mlir-22-tools")
GENERATOR = Path(__file__).resolve().parents[2] / "tools/bench/generate.py"
SEED, SAMPLES_OF_A_NAME = 1, 3


def output_of(*command, stdin=""):
    done = subprocess.run(command, input=stdin, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(command)}: exit {done.returncode}\n{done.stderr[-4000:]}")
    return done.stdout


def rows(db, query):
    table = output_of(IRDB, "sql", db, query, "--format", "csv")
    return [line.split(",") for line in table.split()[1:]]


def reachable(calls, name):
    return {name}.union(*(reachable(calls, callee) for caller, callee in calls if caller == name))


def main():
    generator = random.Random(SEED)
    text = output_of(sys.executable, str(GENERATOR), "1200", str(SEED))
    calls = {(function.split("(")[0], callee) for function in text.split("func.func @")[1:]
             for callee in re.findall(r"call @(\w+)", function)}
    modules = []
    with tempfile.TemporaryDirectory() as folder:
        db = f"{folder}/k.db"
        output_of(IRDB, "import", db, "-", stdin=text)
        for name in re.findall(r"func\.func @(\w+)", text):
            whole = output_of(IRDB, "extract", db, "--op", f"@{name}")
            assert set(re.findall(r"func\.func @(\w+)", whole)) == reachable(calls, name), whole
            declared = output_of(IRDB, "extract", db, "--op", f"@{name}", "--declare")
            assert declared.count("return") == 1, declared
            modules += [whole, declared]
        ops = rows(db, "SELECT id, name FROM ops WHERE parent IS NOT NULL ORDER BY pre")
        for name in sorted({name for _, name in ops}):
            ids = [op for op, its_name in ops if its_name == name]
            for op in generator.sample(ids, min(len(ids), SAMPLES_OF_A_NAME)):
                modules.append(output_of(IRDB, "extract", db, "--op", op, "--generic"))
                assert f'"{name}"' in modules[-1], modules[-1]
    assert calls and len(modules) > 60
    output_of(OPT, "--split-input-file", stdin="// -----\n".join(modules))


if __name__ == "__main__":
    main()
