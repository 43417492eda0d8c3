#!/usr/bin/env python3
"""apply_cse, apply_dce and apply_licm leave random functions as mlir-opt leaves them."""

import argparse
import difflib
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

IRDB = os.environ.get("IRDB", "build/irdb")
OPT = os.environ.get("OPT", "mlir-opt-22")
MEMREF = "memref<?xindex>"
HANDLE = "!transform.any_op"
LOOPS = '"scf.for", "scf.while", "scf.parallel", "affine.for"'


class Function:
    """Few kinds of ops on few values, so that many are equal, dead or invariant."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.lines: list[str] = []
        self.count = 0

    def fresh(self) -> str:
        self.count += 1
        return f"%v{self.count}"

    def pick(self, scope: list[str]) -> str:
        return self.rng.choice(self.rng.choice([scope, scope[:3], scope[-3:]]))

    def define(self, scope: list[str], text: str) -> None:
        scope.append(self.fresh())
        self.lines.append(f"{scope[-1]} = {text}")

    def simple(self, scope: list[str]) -> None:
        a, b = self.pick(scope), self.pick(scope)
        binary = self.rng.choice(["addi", "addi", "subi", "muli", "divsi", "divui"])
        self.define(scope, self.rng.choice([
            f"arith.{binary} {a}, {b} : index", f"arith.{binary} {a}, {b} : index",
            f"arith.constant {self.rng.randint(-2, 2)} : index",
            f"memref.load %m[{a}] : {MEMREF}", f"memref.dim %m, {a} : {MEMREF}"]))

    def effect(self, scope: list[str]) -> None:
        a, buffer = self.pick(scope), self.fresh()
        alloc = f"{buffer} = memref.alloc({a}) : {MEMREF}"
        self.lines.append(self.rng.choice([
            f"memref.store {a}, %m[{self.pick(scope)}] : {MEMREF}", f'"a.use"({a}) : (index) -> ()',
            alloc, f"{alloc}\nmemref.dealloc {buffer} : {MEMREF}"]))

    def body(self, scope: list[str], depth: int, ending: str) -> None:
        scope = scope.copy()
        self.statements(scope, depth + 1)
        self.lines.append(ending.replace("%last", self.pick(scope)))

    def nested(self, scope: list[str], depth: int) -> None:
        a, result, i, x = self.pick(scope), self.fresh(), self.fresh(), self.fresh()
        step = self.rng.choice(["%one", "%one", "%a"])
        carried = f"iter_args({x} = {a}) -> index {{"
        ending = "scf.yield %last : index }"
        kinds: list[list[tuple[str, list[str], str]]] = [
            [(f"scf.for {i} = {a} to %b step {step} {carried}", [i, x], ending)],
            [(f"affine.for {i} = 0 to 8 step {self.rng.randint(1, 2)} {carried}",
              [i, x], "affine.yield %last : index }")],
            [("scf.if %c -> index {", [], ending), ("else {", [], ending)],
            [("scf.execute_region -> index {", [], ending)],
            [(f"scf.while ({i} = {a}) : (index) -> index {{",
              [i], "scf.condition(%c) %last : index }"),
             (f"do {{ ^bb0({x}: index):", [x], ending)],
            [('"a.region"() ({', [], '"a.end"(%last) : (index) -> () }) : () -> index')]]
        start = len(self.lines)
        for opening, arguments, end in self.rng.choice(kinds):
            self.lines.append(opening)
            self.body(scope + arguments, depth, end)
        twin = self.lines[start:]
        self.lines.insert(start, f"{result} =")
        scope.append(result)
        if self.rng.random() < 0.3:
            self.define(scope, "\n".join(twin))

    def statements(self, scope: list[str], depth: int) -> None:
        for _ in range(self.rng.randint(0, 8 - 2 * depth)):
            roll = self.rng.random()
            if roll < 0.2 and depth < 3:
                self.nested(scope, depth)
            elif roll < 0.3:
                self.effect(scope)
            else:
                self.simple(scope)

    def build(self, name: str) -> str:
        self.lines += [f"func.func @{name}(%a: index, %b: index, %c: i1, %m: {MEMREF}) -> index {{",
                       "%one = arith.constant 1 : index"]
        entry = ["%a", "%b", "%one"]
        self.statements(entry, 0)
        blocks = self.rng.choice([0, 0, 4])
        for block in range(blocks + 1):
            scope = entry.copy()
            if block:
                self.lines.append(f"^bb{block}:")
                self.statements(scope, 1)
            if block == blocks:
                self.lines.append(f"return {self.pick(scope)} : index }}")
            else:
                self.lines.append(f"cf.cond_br %c, ^bb{self.rng.randint(1, blocks)}, "
                                  f"^bb{self.rng.randint(1, blocks)}")
        return "\n".join(self.lines)


def script(op: str, *matches: str) -> str:
    """Applies `op` to what the matches find, one after another in one handle."""
    handles = [f"%h{i}" for i in range(len(matches))]
    lines = [f"{handle} = transform.structured.match ops{{[{names}]}} in %root"
             f" : ({HANDLE}) -> {HANDLE}" for handle, names in zip(handles, matches)]
    return "\n".join([
        "module attributes {transform.with_named_sequence} {",
        f"transform.named_sequence @__transform_main(%root: {HANDLE} {{transform.readonly}}) {{",
        *lines,
        f"%all = transform.merge_handles {', '.join(handles)} : {HANDLE}",
        f"transform.{op} to %all : {HANDLE}", "transform.yield } }"])


SCRIPTS = [script("apply_cse", '"func.func"'),
           script("apply_cse", '"scf.for", "scf.if"', '"func.func"', '"func.func"'),
           script("apply_dce", '"func.func"'),
           script("apply_dce", LOOPS),
           script("apply_licm", LOOPS),
           script("apply_licm", '"scf.for"', '"affine.for"', '"scf.while"', '"scf.for"')]


def transformed(program: list[str], payload: str, library: Path) -> list[str]:
    return subprocess.run(
        [*program, "--allow-unregistered-dialect", "--mlir-print-op-generic",
         f"--transform-preload-library=transform-library-paths={library}",
         "--transform-interpreter"],
        input=payload, stdout=subprocess.PIPE, text=True, check=True,
        env={**os.environ, "IRDB_OPT": "none"}).stdout.strip().split("\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--functions", type=int, default=150)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    payload = "\n".join(Function(rng).build(f"f{i}") for i in range(args.functions))
    with tempfile.TemporaryDirectory() as scratch:
        library = Path(scratch) / "script.mlir"
        for text in SCRIPTS:
            library.write_text(text)
            expected = transformed([OPT], payload, library)
            actual = transformed([IRDB, "opt"], payload, library)
            if expected != actual:
                lines = difflib.unified_diff(expected, actual, "mlir-opt", "irdb", lineterm="")
                print(f"seed {args.seed}:", text, *list(lines)[:60], sep="\n")
                return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
