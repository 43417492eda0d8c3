#!/usr/bin/env python3
"""Run the test suite on the program that $IRDB names, or else on build/irdb.

The folders of tests/ mirror those of src/, and a test's kind follows from its name:

    tests/*/*_test.c             CUnit suites, on the harness in tests/unit/
    tests/*/*.t, *.md            transcripts: see transcript.py
    tests/*/*.py                 seeded programs that exit with 0; helpers begin with _
    tests/dialects/*.mlir        come back unchanged, and are printed as mlir-opt prints them
    tests/dialects/foreign/      of dialects that mlir-opt lacks: NAME.mlir comes back unchanged,
                                 and it and NAME.generic are each printed as the other
    tests/transform/ops/*.mlir   give the diagnostics that they expect, and pass their CHECK lines
    tests/fault/                 a sample of the points at which faults are injected
"""

import argparse
import difflib
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import transcript
from transcript import IRDB, OPT, ROOT, execute

UNREGISTERED = "--allow-unregistered-dialect"


class Failure(Exception):
    """A test failed, for the reason given."""


class Skip(Exception):
    """A test needs a program that is not installed: the one named, or else MLIR's own tools."""


def output_of(*command: str | Path, stdin: str = "") -> str:
    done = execute(list(command), stdin=stdin, stderr=subprocess.PIPE)
    if done.returncode:
        raise Failure(f"{' '.join(map(str, command))}: exit {done.returncode}\n"
                      f"{done.stdout[-4000:]}{done.stderr[-4000:]}")
    return done.stdout


def expect_same(expected: str, actual: str, what: str) -> None:
    if expected.strip() != actual.strip():
        lines = difflib.unified_diff(expected.strip().split("\n"), actual.strip().split("\n"),
                                     what, "irdb", lineterm="")
        raise Failure("\n".join(list(lines)[:80]) + "\n")


def llvm_tool(name: str) -> Path:
    if not OPT:
        raise Skip
    return Path(OPT).resolve().with_name(name)


def has_mlir_td_files() -> bool:
    tblgen = shutil.which("llvm-tblgen-22")
    base = "../include/mlir/IR/OpBase.td"
    return bool(tblgen and (Path(tblgen).resolve().parent / base).exists())


def check_transcript(path: Path) -> None:
    text = path.read_text("utf-8", "replace")
    if not OPT and re.search(r"\$OPT\b|\bmlir-opt-22\b", text):
        raise Skip
    if "$ irdb dialect add" in text and not shutil.which("llvm-tblgen-22"):
        raise Skip("llvm-22")
    if 'include "mlir/IR/OpBase.td"' in text and not has_mlir_td_files():
        raise Skip("libmlir-22-dev")
    if report := transcript.run(path):
        raise Failure(report)


def check_syntax(path: Path) -> None:
    text = path.read_text("utf-8", "surrogateescape")
    flags = [UNREGISTERED, "--split-input-file"]
    custom = output_of(IRDB, "opt", path, *flags)
    expect_same(re.sub(r"(?m)^ *//(?! -----).*\n", "", text), custom, str(path))
    expect_same(output_of(llvm_tool("mlir-opt"), path, *flags), custom, "mlir-opt")
    flags.append("--mlir-print-op-generic")
    expect_same(output_of(OPT, path, *flags), output_of(IRDB, "opt", path, *flags), "mlir-opt")


def check_foreign_syntax(path: Path) -> None:
    forms: dict[Path, list[str]] = {path: [],
                                    path.with_suffix(".generic"): ["--mlir-print-op-generic"]}
    for source in forms:
        for target, flags in forms.items():
            expected = re.sub(r"(?m)^ *//(?! -----).*\n", "", target.read_text("utf-8"))
            printed = output_of(IRDB, "opt", source, "--split-input-file", *flags)
            expect_same(expected, printed, str(target))


def check_transform(path: Path) -> None:
    result = output_of(IRDB, "opt", path, "--split-input-file", "--transform-interpreter",
                       "--verify-diagnostics", UNREGISTERED)
    if "// CHECK" in path.read_text("utf-8", "replace"):
        output_of(llvm_tool("FileCheck"), path, stdin=result)


def check_property(path: Path) -> None:
    if not OPT and re.search(r"\bOPT\b|mlir-opt-22", path.read_text("utf-8")):
        raise Skip
    if "_browser" in path.read_text("utf-8") and not shutil.which("chromium"):
        raise Skip("chromium")
    if "\nfrom mcp import" in path.read_text("utf-8") and not find_spec("mcp"):
        raise Skip("the Python package mcp")
    output_of(sys.executable, path)


def collect() -> dict[str, Callable[[], object]]:
    """Every test by its name, with the slowest kinds first."""
    kinds = {"tests/*/[!_]*.py": check_property, "tests/*/*.t": check_transcript,
             "README.md": check_transcript, "docs/*.md": check_transcript,
             "tests/dialects/*.mlir": check_syntax,
             "tests/dialects/foreign/*.mlir": check_foreign_syntax,
             "tests/transform/ops/*.mlir": check_transform}
    tests: dict[str, Callable[[], object]] = {
        "tests/fault": partial(output_of, IRDB.with_name("faults"), "-r", "-n", "3"),
        "tests/fault/arena": partial(output_of, IRDB.with_name("faults"), "-f", "arena", "export")}
    for pattern, check in kinds.items():
        for path in sorted(Path().glob(pattern)):
            if path.parent.name == "fuzz":
                continue
            if path.suffix != ".md" or "```console" in path.read_text("utf-8"):
                tests[str(path)] = partial(check, path)
    for path in sorted(Path("tests").glob("*/*_test.c")):
        for suite in re.findall(r"(?m)^TEST\((\w+),", path.read_text("utf-8")):
            tests[f"{path.parent}/unit/{suite}"] = partial(
                output_of, IRDB.with_name("unit-tests"), suite)
    return tests


def outcome(name: str, test: Callable[[], object]) -> str:
    try:
        test()
    except Skip as skip:
        print(f"SKIP {name}: needs {str(skip) or 'mlir-22-tools and llvm-22-tools'}", flush=True)
        return "skipped"
    except (Failure, OSError) as failure:
        print(f"FAIL {name}\n{failure}".encode(errors="replace").decode(), flush=True)
        return "failed"
    return "passed"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("only", nargs="*", metavar="TEXT", help="only tests whose name holds this")
    parser.add_argument("--skip", action="append", default=[], metavar="NAME",
                        help="not the tests whose names begin with this")
    arguments = parser.parse_args()
    os.chdir(ROOT)
    tests = {name: test for name, test in collect().items()
             if any(text in name for text in arguments.only or [""])
             and not name.startswith(tuple(arguments.skip))}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        counts = Counter(pool.map(outcome, tests, tests.values()))
    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    print(f"{counts['passed']} passed, {counts['failed']} failed{skipped}")
    return int(counts["failed"] > 0 or counts["passed"] == 0)


if __name__ == "__main__":
    sys.exit(main())
