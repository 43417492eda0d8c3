#!/usr/bin/env python3
"""Measure irdb as whole processes, and print the tables of docs/performance.md.

  peer      each job on a generated module, beside mlir-opt
  dialects  import and export of StableHLO and of ops held as written, beside core ops
  scale     the same module at ten times the size
  shapes    IR of awkward shapes, at two sizes
  patterns  grep beside mlir-query, and rewrite beside mlir-opt's read and print
  schedule  a long schedule that goes through the opt tool
  small     many small inputs, beside mlir-opt
"""

import argparse
import os
import re
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import dialects
from shapes import SHAPES, Shape

HERE = Path(__file__).resolve().parent
OPT = "mlir-opt-22"
QUERY = """SELECT v.op FROM ops AS o JOIN uses AS u ON u.op = o.id AND u.idx = 0
           JOIN "values" AS v ON v.id = u.value WHERE o.name = 'math.sqrt'"""
SCRIPTS = ["producers", "outline", "unroll", "navigate-all", "foreach", "dce", "cse", "licm"]
SMALL_INPUT = """func.func @sum{number}(%x: i32, %m: memref<?xi32>) -> i32 {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant {number} : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> (i32) {{
    %l = memref.load %m[%i] : memref<?xi32>
    %s = arith.addi %a, %l : i32
    scf.yield %s : i32
  }}
  return %r : i32
}}
"""
# mlir-query has no matcher for operands, so it is only asked for the outermost op's name.
PATTERNS = ["math.sqrt", "arith.addf(math.sqrt($x), _)", "arith.addf",
            "arith.addf(arith.mulf($a, $b), $c)", "arith.addf(arith.mulf($x, $x), memref.load)"]
# The generated module has none of the ops that these make. The second matches far more than one op
# in twenty, so a condition keeps it to that share.
RULES = [("arith.addf(arith.mulf($a, $b), $c) -> math.fma($a, $b, $c)", None),
         ("arith.mulf($a, $b) -> arith.divf($a, $b)", 0.05)]
INTERPRETER_TIME = re.compile(r"([\d.]+) \( *[\d.]+%\) +InterpreterPass")


@dataclass
class Cost:
    seconds: float
    megabytes: float
    said: str


def measure(*command: object, tool: str = "none") -> Cost:
    with tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        child = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL,
                                 stderr=errors, env={**os.environ, "IRDB_OPT": tool})
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        errors.seek(0)
        if status:
            sys.exit(f"bench: {' '.join(map(str, command))} failed:\n{errors.read(2000)}")
        return Cost(seconds, usage.ru_maxrss / 1024, errors.read())


def median(costs: list[Cost]) -> Cost:
    middle = statistics.median_low(cost.seconds for cost in costs)
    return next(cost for cost in costs if cost.seconds == middle)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def script(job: str) -> Path:
    return HERE / "scripts" / f"{job}.mlir"


def interpreter_flags(job: str) -> list[str]:
    if job in ("import", "export"):
        return []
    path = script({"one-shot": "outline", "query": "producers"}.get(job, job))
    return [f"--transform-preload-library=transform-library-paths={path}",
            "--transform-interpreter"]


def write_shape(shape: Shape, size: int, path: Path) -> None:
    with path.open("w") as text:
        text.writelines(line + "\n" for line in shape.text(size))


class Bench:
    def __init__(self, irdb: Path, folder: Path, ops: int, runs: int) -> None:
        self.irdb, self.ops, self.runs = irdb, ops, runs
        self.source, self.out = folder / "source.mlir", folder / "out.mlir"
        self.stored, self.db = folder / "stored.db", folder / "work.db"

    def generate(self, ops: int) -> None:
        with self.source.open("w") as text:
            subprocess.run([sys.executable, HERE / "generate.py", str(ops)], stdout=text,
                           check=True)
        self.stored.unlink(missing_ok=True)
        measure(self.irdb, "import", self.stored, self.source)

    def run_job(self, job: str) -> Cost:
        """Every job but the import starts from a fresh copy of the stored module."""
        self.db.unlink(missing_ok=True)
        self.out.unlink(missing_ok=True)
        if job != "import":
            shutil.copy(self.stored, self.db)
        os.sync()
        words: dict[str, list[object]] = {
            "import": ["import", self.db, self.source],
            "export": ["export", self.db, "-o", self.out],
            "one-shot": ["opt", self.source, *interpreter_flags(job), "-o", self.out],
            "query": ["sql", self.db, QUERY],
        }
        return measure(self.irdb, *words.get(job, ["apply", self.db, script(job)]))

    def job(self, job: str) -> Cost:
        return median([self.run_job(job) for _ in range(self.runs)])

    def peer(self) -> None:
        self.generate(self.ops)
        growth = self.stored.stat().st_size / self.source.stat().st_size
        print(f"\nThe database is {growth:.3f} times the text.")
        heading("Job", "irdb", "mlir-opt", "Times faster", "mlir-opt, transform only",
                "irdb MB", "mlir-opt MB")
        for job in ["import", "export", "one-shot", "query", *SCRIPTS]:
            command = [OPT, self.source, *interpreter_flags(job), "--mlir-timing", "-o", self.out]
            turns = [(self.run_job(job), measure(*command)) for _ in range(self.runs)]
            ours, theirs = (median(list(costs)) for costs in zip(*turns))
            inner = INTERPRETER_TIME.search(theirs.said)
            row(job, f"{ours.seconds:.3f} s", f"{theirs.seconds:.2f} s",
                f"{theirs.seconds / ours.seconds:.1f}", f"{float(inner[1]):.2f} s" if inner else "",
                f"{ours.megabytes:.0f}", f"{theirs.megabytes:.0f}")

    def round_trip(self, source: Path) -> tuple[float, float, int]:
        """The seconds to import a file and to export it, and its number of ops."""
        self.db.unlink(missing_ok=True)
        os.sync()
        imported = measure(self.irdb, "import", self.db, source).seconds
        exported = measure(self.irdb, "export", self.db, "-o", self.out).seconds
        with closing(sqlite3.connect(self.db)) as tables:
            return imported, exported, tables.execute("SELECT count(*) FROM ops").fetchone()[0]

    def dialects(self) -> None:
        self.generate(self.ops)
        sources = {"core": self.source}
        for title, lines in (("held as written", dialects.held(self.source)),
                             ("StableHLO", dialects.stablehlo(self.ops))):
            sources[title] = self.source.with_name(f"{title}.mlir")
            with sources[title].open("w") as text:
                text.writelines(lines)
        turns = [[self.round_trip(source) for source in sources.values()] for _ in range(self.runs)]
        heading("Ops", "import", "export", "Times the time of core ops, for each op")
        costs: list[float] = []
        for title, trips in zip(sources, zip(*turns)):
            imported = statistics.median_low(float(trip[0]) for trip in trips)
            exported = statistics.median_low(float(trip[1]) for trip in trips)
            count = trips[0][2]
            costs.append((imported + exported) / count)
            row(f"{count:,} {title}", f"{imported:.2f} s", f"{exported:.2f} s",
                f"{costs[-1] / costs[0]:.2f}")

    def race(self, title: str, texts: list[str], *words: object) -> None:
        """mlir-opt gets the texts as the chunks of one file, which is its fastest way."""
        self.source.write_text("// -----\n".join(texts))
        turns = []
        for _ in range(self.runs):
            self.db.unlink(missing_ok=True)
            turns.append((measure(self.irdb, *words),
                          measure(OPT, "--split-input-file", self.source)))
        ours, theirs = (median(list(costs)).seconds for costs in zip(*turns))
        row(title, f"{ours:.2f} s", f"{theirs:.2f} s", f"{ours / theirs:.1f}")

    def small(self) -> None:
        texts = [SMALL_INPUT.format(number=number) for number in range(1000)]
        files = self.source.with_name("files")
        files.mkdir(exist_ok=True)
        for number, text in enumerate(texts):
            (files / f"{number}.mlir").write_text(text)
        heading("Job", "irdb", "mlir-opt", "Times mlir-opt's time")
        self.race("`opt --split-input-file`, 300 chunks", texts[:300],
                  "opt", "--split-input-file", self.source)
        self.race("`import`, 1,000 files", texts, "import", self.db, files)

    def look_back(self) -> list[Cost]:
        """What the history of the edit that was just made costs."""
        return [measure(self.irdb, "sql", self.db, QUERY, "--at", 1),
                measure(self.irdb, "diff", self.db, 1, "main"),
                measure(self.irdb, "undo", self.db)]

    def scale(self) -> None:
        jobs = ["import", "export", "query", "outline"]
        costs = []
        for ops in (self.ops, 10 * self.ops):
            self.generate(ops)
            costs.append([self.job(job) for job in jobs] + self.look_back())
        heading("Job", f"{10 * self.ops:,} ops", "Times the time", "MB", "Times the memory")
        for job, small, large in zip([*jobs, "query `--at`", "diff", "undo"], *costs):
            row(job, f"{large.seconds:.3f} s", f"{large.seconds / small.seconds:.1f}",
                f"{large.megabytes:.0f}", f"{large.megabytes / small.megabytes:.1f}")

    def shapes(self) -> None:
        heading("Shape", "import", "apply", "export", "undo", "Times the time at half the size")
        for shape in SHAPES:
            totals, times = [], []
            for size in (shape.size // 2, shape.size):
                # Elsewhere, as what this process has ever held counts towards its children's peak.
                with ProcessPoolExecutor(1) as pool:
                    pool.submit(write_shape, shape, size, self.source).result()
                self.db.unlink(missing_ok=True)
                commands: list[list[object]] = [
                    ["import", self.source], ["apply", "-e", shape.script],
                    ["export", "-o", self.out], ["undo"]]
                times = [measure(self.irdb, name, self.db, *rest).seconds
                         if shape.script or name in ("import", "export") else 0
                         for name, *rest in commands]
                totals.append(sum(times))
            row(f"{shape.size:,} {shape.title}",
                *(f"{seconds:.2f} s" if seconds else "" for seconds in times),
                f"{totals[1] / totals[0]:.1f}")

    def patterns(self) -> None:
        self.generate(self.ops)
        heading("grep", "Rows", "irdb", "mlir-query", "Times faster")
        for pattern in PATTERNS:
            question = f'match hasOpName("{pattern.split("(")[0]}")'
            turns = [(measure(self.irdb, "grep", self.stored, pattern),
                      measure("mlir-query-22", self.source, "-c", question))
                     for _ in range(self.runs)]
            ours, theirs = (median(list(costs)).seconds for costs in zip(*turns))
            row(f"`{pattern}`", f"{len(self.matches(pattern)):,}", f"{ours:.4f} s",
                f"{theirs:.2f} s", f"{theirs / ours:.1f}")

        heading("rewrite", "Matches", "irdb", "mlir-opt, read and print", "Share")
        for rule, share in RULES:
            self.rewrite(rule, share)

    def rewrite(self, rule: str, share: float | None) -> None:
        pattern, result = rule.split(" -> ")
        condition = []
        if share:
            condition = ["--where", f"$op <= {self.matches(pattern)[:int(self.ops * share)][-1]}"]
        turns = []
        for _ in range(self.runs):
            shutil.copy(self.stored, self.db)
            os.sync()
            turns.append((measure(self.irdb, "rewrite", self.db, rule, *condition),
                          measure(OPT, self.source, "-o", self.out)))
        ours, theirs = (median(list(costs)).seconds for costs in zip(*turns))
        with closing(sqlite3.connect(self.db)) as tables:
            (count,) = tables.execute("SELECT count(*) FROM ops WHERE name = ?",
                                      [result.split("(")[0]]).fetchone()
        row(f"`{rule}`", f"{count:,}", f"{ours:.2f} s", f"{theirs:.2f} s", f"{ours / theirs:.2f}")

    def matches(self, pattern: str) -> list[int]:
        rows = subprocess.run([self.irdb, "grep", self.stored, pattern, "--format", "csv"],
                              capture_output=True, text=True, check=True).stdout
        return [int(line.split(",")[0]) for line in rows.splitlines()[1:]]

    def schedule(self) -> None:
        examples = HERE.parent.parent / "examples"
        costs = []
        for _ in range(self.runs):
            self.db.unlink(missing_ok=True)
            measure(self.irdb, "import", self.db, examples / "dense.mlir")
            costs.append(measure(self.irdb, "apply", self.db, examples / "dense-schedule.mlir",
                                 tool=OPT))
        print(f"\nexamples/dense-schedule.mlir takes {median(costs).seconds:.1f} s.")


def main() -> None:
    parts = ["peer", "small", "dialects", "patterns", "schedule", "shapes", "scale"]
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", default=parts)
    parser.add_argument("--irdb", type=Path, default=Path("build/irdb"))
    parser.add_argument("--ops", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(args.irdb, Path(folder), args.ops, args.runs)
        for part in args.parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
