#!/usr/bin/env python3
"""The quick ways through the opt tool give the IR, the ids and the lineage of the slow ones.

An excerpt is held to sending the whole unit, a pipeline in one process to a command for each pass,
and `--by-pattern` and `--one-step` to the plain pipeline.
Usage: shortcuts.py [FIRST_SEED [COUNT]]
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from transcript import IRDB, OPT  # noqa: E402

ANY = "!transform.any_op"
# Notes how many functions each run is given.
TOOL = f"""#!/bin/sh
grep -cs '"func.func"(' -- "$1" >> "$0.log"
exec {OPT} "$@"
"""
# What an op is applied to, and its text.
TRANSFORMS = [
    ("func.func", '%r = apply_registered_pass "{pass}" to %t : ({any}) -> {any}'),
    ("func.func", "apply_patterns to %t {{ transform.apply_patterns.canonicalization }} : {any}"),
    ("linalg.matmul", "%r, %l = structured.tile_using_for %t tile_sizes [2] "
                      ": ({any}) -> ({any}, {any})"),
    ("linalg.matmul", "%r = structured.generalize %t : ({any}) -> {any}"),
    # These make symbols, or use ones that the function did not.
    ("memref.alloca", '%r, %g = memref.alloca_to_global %t '
                      ': (!transform.op<"memref.alloca">) -> ({any}, {any})'),
]
FUNCTION_PASSES = ["canonicalize", "cse", "convert-linalg-to-loops", "convert-scf-to-cf"]
PASSES = FUNCTION_PASSES + ["inline", "symbol-dce", "func.func(sccp)", "finalize-memref-to-llvm",
                            "loop-invariant-code-motion"]
RECORD = """SELECT id, name, parent, block FROM ops ORDER BY pre;
            SELECT op, step, origin FROM lineage ORDER BY 1, 2, 3;
            SELECT name, ops_created, ops_erased, ops_modified, ops_moved FROM steps;
            SELECT * FROM _changes;
            SELECT * FROM _modified;
            SELECT name, items FROM _handles JOIN _handle_lists ON id = list ORDER BY name"""


def function(rng, number):
    lines = [f"func.func @f{number}(%x: i32, %m: memref<4x4xi32>, %n: index) -> i32 {{",
             "%c0 = arith.constant 0 : index", "%c1 = arith.constant 1 : index",
             "%a = memref.alloca() : memref<4x4xi32>",
             "linalg.matmul ins(%m, %m : memref<4x4xi32>, memref<4x4xi32>) "
             "outs(%a : memref<4x4xi32>)"]
    values = ["%x"]
    for i in range(rng.randint(3, 7)):
        first, second = rng.choice(values), rng.choice(values)
        choices = [
            f"%k{i} = arith.constant {rng.randint(0, 3)} : i32\n"
            f"%v{i} = arith.addi {values[-1]}, %k{i} : i32",
            f"%v{i} = arith.muli {first}, {second} : i32",
            f"%g{i} = memref.get_global @g{rng.randint(0, 1)} : memref<1xi32>\n"
            f"%v{i} = memref.load %g{i}[%c0] : memref<1xi32>",
            f"%v{i} = scf.for %i = %c0 to %n step %c1 iter_args(%s = {first}) -> i32 {{\n"
            f"%p = arith.muli {second}, {second} : i32\n%q = arith.addi %s, %p : i32\n"
            "scf.yield %q : i32\n}"]
        if number > 3:
            choices.append(f"%v{i} = func.call @f{rng.randint(0, 1)}({first}, %a, %n) "
                           ": (i32, memref<4x4xi32>, index) -> i32")
        lines.append(rng.choice(choices))
        values.append(f"%v{i}")
    return "\n".join([*lines, f"return {values[-1]} : i32", "}"])


def module(rng, count):
    return "\n".join(['memref.global "private" constant @g0 : memref<1xi32> = dense<5>',
                      'memref.global "private" @g1 : memref<1xi32> = dense<6>',
                      'memref.global "private" @alloca : memref<1xi32>',
                      *(function(rng, number) for number in range(count))])


class Database:
    def __init__(self, folder, name, text, attributes=""):
        self.folder, self.path, self.tool = folder, f"{name}.db", folder / f"{name}/opt"
        self.tool.parent.mkdir()
        self.tool.write_text(TOOL)
        self.tool.chmod(0o755)
        (folder / "in.mlir").write_text(f"module attributes {{{attributes}}} {{\n{text}\n}}\n")
        self.irdb("import", "in.mlir")

    def irdb(self, command, *arguments):
        done = subprocess.run([IRDB, command, self.path, *arguments], cwd=self.folder, text=True,
                              capture_output=True)
        assert done.returncode == 0, (command, arguments, done.stderr)
        return done.stdout

    def run(self, command, *arguments):
        self.irdb(command, *arguments, "--opt", self.tool)

    def sent(self):
        return [int(count) for count in Path(f"{self.tool}.log").read_text().split()
                if count.isdigit() and count != "0"]

    def body(self):
        assert self.irdb("check") == "ok\n"
        text = self.irdb("export", "--locations", "--generic")
        return text.replace(" {test.id = distinct[0]<>}", "")

    def record(self):
        return self.irdb("sql", "--format", "csv", RECORD)


def check_excerpts(rng, folder):
    count = 8
    text = module(rng, count)
    # A distinct attribute on the root makes irdb send everything.
    whole = Database(folder, "whole", text, "test.id = distinct[0]<>")
    part = Database(folder, "part", text)
    for target, op in rng.sample(TRANSFORMS, 3):
        chosen = ", ".join(f"'f{number}'" for number in rng.sample(range(count), 2))
        inside = ("SELECT o.id FROM symbols AS s JOIN ops AS f ON f.id = s.op JOIN ops AS o "
                  f"ON o.pre BETWEEN f.pre AND f.post WHERE s.name IN ({chosen}) AND o.name = ")
        kind = '!transform.op<"memref.alloca">' if target == "memref.alloca" else ANY
        script = [f'%t = sql.select "{inside}\'{target}\'" : () -> {kind}',
                  f'%near = sql.select "{inside}\'arith.muli\'" : () -> {ANY}',
                  f'%far = sql.select "SELECT max(id) FROM ops WHERE name = \'func.return\' UNION '
                  f'SELECT min(id) FROM ops WHERE name = \'arith.addi\'" : () -> {ANY}',
                  op.format(any=ANY, **{"pass": rng.choice(FUNCTION_PASSES[:2])})]
        for database in whole, part:
            database.run("apply", "-e", "\n".join(script))
        assert part.body() == whole.body(), script
        assert part.record() == whole.record(), script
    assert min(part.sent()) < count == min(whole.sent()), (part.sent(), whole.sent())


def check_pipelines(rng, folder):
    text = module(rng, 5)
    passes = rng.sample(PASSES, 4)
    apart, together, once = (Database(folder, name, text) for name in ("apart", "together", "once"))
    for one in passes:
        apart.run("pass", one)
    together.run("pass", ",".join(passes))
    once.run("pass", ",".join(passes), "--one-step")
    assert together.body() == apart.body() == once.body(), passes
    assert together.record() == apart.record(), passes
    assert len(together.sent()) == len(once.sent()) == 2, (passes, together.sent())


def check_patterns(rng, folder):
    text = module(rng, 1)
    plain, split = Database(folder, "plain", text), Database(folder, "split", text)
    plain.run("pass", "canonicalize")
    split.run("pass", "canonicalize", "--by-pattern")
    assert split.body() == plain.body()


def main():
    first, count = (*map(int, sys.argv[1:]), *(1, 1)[len(sys.argv) - 1:])
    for seed in range(first, first + count):
        for check in check_excerpts, check_pipelines, check_patterns:
            print(f"seed {seed}: {check.__name__}", flush=True)
            with tempfile.TemporaryDirectory() as folder:
                check(random.Random(seed), Path(folder))


if __name__ == "__main__":
    main()
