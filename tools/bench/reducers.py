#!/usr/bin/env python3
"""Put `irdb reduce` beside mlir-reduce on five tasks, and print a Markdown table.

Both get the same script as their test. Seconds are CPU time, the test's included. It needs
mlir-opt-22, mlir-reduce-22, flang-22 and fir-opt-22.
"""

import argparse
import os
import resource
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
IRDB = os.environ.get("IRDB", str(HERE.parent.parent / "build/irdb"))
SQRT_IN_LOOP = ("awk '{ depth = match($0, /[^ ]/) } depth <= loop { loop = 0 } "
                "/math.sqrt/ && loop { found = 1 } /scf.for / && !loop { loop = depth } "
                "END { exit !found }'")
FORTRAN = """
subroutine smooth(a, b, n)
  integer :: n, i, j
  real :: a(n, n), b(n, n)
  do j = 2, n - 1
    do i = 2, n - 1
      b(i, j) = (a(i - 1, j) + a(i + 1, j) + a(i, j - 1) + a(i, j + 1)) / 4
    end do
  end do
end subroutine
real function length(v, n)
  integer :: n, i
  real :: v(n)
  length = 0
  do i = 1, n
    if (v(i) > 0) length = length + sqrt(v(i) * v(i) + 1)
  end do
  print *, 'length', length
end function
"""


@dataclass
class Task:
    title: str
    make: str  # a shell command that prints the input
    opt: str  # the tool that must accept a candidate, with its flags
    check: str  # reads what the tool printed


def generated(ops: int) -> str:
    return f"'{sys.executable}' '{HERE}/generate.py' {ops}"


TASKS = [
    Task("A `math.sqrt` in an `scf.for`", generated(20000), "mlir-opt-22", SQRT_IN_LOOP),
    Task("A call", generated(1000), "mlir-opt-22", "grep -q 'call @'"),
    Task("An `scf.if` that `canonicalize` leaves", generated(1000), "mlir-opt-22 --canonicalize",
         "grep -q scf.if"),
    Task("A square root in the LLVM dialect",
         generated(1000) + " | mlir-opt-22 --convert-scf-to-cf --convert-to-llvm", "mlir-opt-22",
         "grep -q llvm.intr.sqrt"),
    Task("A `math.sqrt` in flang's FIR", "flang-22 -fc1 -emit-fir smooth.f90 -o -", "fir-opt-22",
         "grep -q math.sqrt"),
]


def count_ops(task: Task, path: Path) -> int:
    generic = subprocess.run([task.opt.split()[0], "--mlir-print-op-generic", path], check=True,
                             capture_output=True, text=True).stdout
    return sum('"(' in line for line in generic.split("\n"))


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(task: Task, folder: Path, command: list[str], limit: float) -> str:
    """The cells for ops left, runs and seconds."""
    runs, result = folder / "runs", folder / "out.mlir"
    runs.write_text("")
    result.unlink(missing_ok=True)
    start = cpu_seconds()
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL, start_new_session=True,
                          env={**os.environ, "IRDB_OPT": "none", "TMPDIR": str(folder)}) as child:
        try:
            child.wait(limit)
        except subprocess.TimeoutExpired:
            os.killpg(child.pid, signal.SIGTERM)
            return f"stopped | {len(runs.read_text())} | "
    seconds = cpu_seconds() - start
    has_result = child.returncode == 0 and result.exists() and result.stat().st_size
    left = f"{count_ops(task, result):,}" if has_result else "fails"
    return f"{left} | {len(runs.read_text())} | {seconds:.1f}"


def compare(task: Task, folder: Path, limit: float) -> str:
    (folder / "smooth.f90").write_text(FORTRAN)
    subprocess.run(f"{task.make} > in.mlir", shell=True, cwd=folder, check=True)
    test = (f"#!/bin/sh\nprintf . >> '{folder}/runs'\n"
            f"{task.opt} \"$1\" > \"$1.out\" 2> /dev/null && {task.check} \"$1.out\"")
    (folder / "test.sh").write_text(test + "\n")
    # To mlir-reduce, it is exit status 1 that means interesting.
    (folder / "inverse.sh").write_text(test + "\n[ $? != 0 ]\n")
    (folder / "inverse.sh").chmod(0o755)
    ours = [IRDB, "reduce", "in.mlir", "-o", "out.mlir", "--run", "sh test.sh {}"]
    theirs = ["mlir-reduce-22", "in.mlir", "-o", "out.mlir",
              f"--reduction-tree=traversal-mode=0 test={folder}/inverse.sh"]
    return (f"| {task.title} | {count_ops(task, folder / 'in.mlir'):,} | "
            f"{measure(task, folder, ours, limit)} | {measure(task, folder, theirs, limit)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limit", type=float, default=120, help="wall seconds for one reduction")
    parser.add_argument("tasks", nargs="*", type=int, help="their numbers, from 1; all by default")
    arguments = parser.parse_args()
    print("| What must stay | Ops | irdb: left | runs | s | mlir-reduce: left | runs | s |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for number in arguments.tasks or range(1, len(TASKS) + 1):
        with tempfile.TemporaryDirectory() as folder:
            print(compare(TASKS[number - 1], Path(folder), arguments.limit), flush=True)


if __name__ == "__main__":
    main()
