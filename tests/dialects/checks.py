#!/usr/bin/env python3
"""irdb gives the errors that checks/*.mlir expect, and mlir-opt refuses just the same cases."""

import re
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from transcript import IRDB, OPT  # noqa: E402

SPLIT = "// -----"


def run(*command):
    return subprocess.run([*command, "--split-input-file"], capture_output=True, text=True)


def faults(path):
    ours = run(IRDB, "opt", path, "--verify-diagnostics")
    if ours.returncode:
        yield ours.stderr or f"{path}: exit {ours.returncode}"
    text = path.read_text("utf-8")
    lines = text.split("\n")
    refused = {lines[:int(line)].count(SPLIT)
               for line in re.findall(r":(\d+):\d+: error: ", run(OPT, path).stderr)}
    for number, case in enumerate(text.split(SPLIT)):
        if ("expected-error" in case) != (number in refused):
            yield f"{path}: mlir-opt {'refuses' if number in refused else 'accepts'}{case}"


paths = sorted(Path(__file__).with_name("checks").glob("*.mlir"))
assert paths
sys.exit("\n".join(fault for path in paths for fault in faults(path)) or 0)
