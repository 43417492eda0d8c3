#!/usr/bin/env python3
"""Run the shell sessions in .t files and in Markdown's console blocks, and compare their output.

    $ COMMAND    a bash command; lines that begin with `> ` continue it
    TEXT         what it prints, on stdout and stderr together
    [N]          as the last line: it exits with status N
    ...          any text within a line; alone on a line, any lines
    # TEXT       a comment, in .t files

In Markdown, a fenced block with `file=NAME` in its info string is written to NAME. Each file gets
one shell, in a fresh folder that has a copy of examples/. There $IRDB (also on PATH) is the
program, $BUILD its folder, $ROOT the checkout, $OPT mlir-opt 22, and IRDB_OPT is `none`.
Python imports irdb from the checkout, with the library that is beside the program.
"""

import argparse
import difflib
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
IRDB = Path(os.environ.get("IRDB", ROOT / "build/irdb")).resolve()
OPT = shutil.which("mlir-opt-22") or ""
TIMEOUT = 600
MARK = "@@ end of command:"


@dataclass
class Command:
    """A command, and the range of its file's lines that holds what it should print."""

    text: str
    line: int
    first: int
    end: int


def environment() -> dict[str, str]:
    """The same surroundings for every test, whoever runs it and from wherever."""
    unset = {"NO_COLOR", "COLUMNS", "MAKEFLAGS", "MAKELEVEL", "MFLAGS"}
    inherited = {name: value for name, value in os.environ.items() if name not in unset}
    return inherited | {
        "PATH": f"{IRDB.parent}{os.pathsep}{os.environ['PATH']}",
        "IRDB": str(IRDB),
        "IRDB_OPT": "none",
        "IRDB_DIALECTS": "",
        "IRDB_LIBRARY": str(IRDB.with_name("libirdb.so.0")),
        "PYTHONPATH": str(ROOT / "tools/python"),
        "BUILD": str(IRDB.parent),
        "ROOT": str(ROOT),
        "OPT": OPT,
        "LC_ALL": "C.UTF-8",
    }


def execute(command: list[str | Path], folder: str | Path = ROOT, stdin: str = "",
            stderr: int = subprocess.STDOUT) -> subprocess.CompletedProcess[str]:
    """Run a command in the tests' environment. A time-out ends it and all that it started."""
    with subprocess.Popen(command, cwd=folder, env=environment(), stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, stderr=stderr, start_new_session=True) as child:
        try:
            streams = child.communicate(stdin.encode(errors="surrogateescape"), TIMEOUT)
        except subprocess.TimeoutExpired:
            os.killpg(child.pid, signal.SIGKILL)
            streams = child.communicate()
    out, err = ((stream or b"").decode(errors="surrogateescape") for stream in streams)
    return subprocess.CompletedProcess(command, child.returncode, out, err)


def session(lines: list[str], start: int, stop: int, has_comments: bool) -> list[Command]:
    """The commands in lines[start:stop]."""
    commands: list[Command] = []
    current = None
    for number in range(start, stop):
        line = lines[number]
        if line.startswith("$ "):
            current = Command(line[2:], number + 1, number + 1, number + 1)
            commands.append(current)
        elif has_comments and (line + " ").startswith("# "):
            current = None
        elif current and current.first == number and (line + " ").startswith("> "):
            current.text += "\n" + line[2:]
            current.first = current.end = number + 1
        elif line.strip():
            if not current:
                raise ValueError(f"line {number + 1}: output that follows no command")
            current.end = number + 1
    return commands


def parse(path: Path, lines: list[str]) -> list[Command]:
    if path.suffix != ".md":
        return session(lines, 0, len(lines), has_comments=True)
    commands = []
    fences = [number for number, line in enumerate(lines) if line.startswith("```")]
    for opening, closing in zip(fences[::2], fences[1::2]):
        if file := re.search(r"\bfile=(\S+)", lines[opening]):
            name = shlex.quote(file[1])
            text = shlex.quote("".join(line + "\n" for line in lines[opening + 1:closing]))
            commands.append(Command(f'mkdir -p "$(dirname {name})" && printf %s {text} > {name}',
                                    opening + 1, closing, closing))
        elif lines[opening].startswith("```console"):
            commands += session(lines, opening + 1, closing, has_comments=False)
    return commands


def outputs(commands: list[Command]) -> list[list[str]]:
    """What each command prints, written as a transcript has it."""
    script = "".join(f"eval {shlex.quote(command.text)}\n"
                     f"_status=$?; printf '\\n{MARK} %d\\n' $_status; (exit $_status)\n"
                     for command in commands)
    with tempfile.TemporaryDirectory(prefix="irdb-test-") as scratch:
        folder = Path(scratch, "work")
        shutil.copytree(ROOT / "examples", folder / "examples")
        Path(scratch, "script").write_text(script, "utf-8", "surrogateescape")
        pieces = re.split(f"\n{MARK} (\\d+)\n", execute(["bash", "../script"], folder).stdout)
    results = []
    for text, status in zip(pieces[::2], pieces[1::2]):
        printed = [line.rstrip(" ") for line in text.rstrip("\n").split("\n")]
        results.append((printed if text.strip() else []) + [f"[{status}]"] * (status != "0"))
    unfinished = pieces[-1].splitlines() + ["[the shell ended, or ran out of time]"]
    return results + [unfinished] * (len(commands) - len(results))


def matches(expected: list[str], actual: list[str]) -> bool:
    """No `...` stands for an exit status, so that it cannot hide a failure."""
    def status(lines: list[str]) -> list[str]:
        return [line for line in lines[-1:] if re.fullmatch(r"\[(\d+|the shell ended.*)\]", line)]

    pattern = "".join(r"(?:.*\n)*?" if line == "..."
                      else ".*".join(map(re.escape, line.rstrip(" ").split("..."))) + "\n"
                      for line in expected)
    text = "".join(line + "\n" for line in actual)
    return status(expected) == status(actual) and re.fullmatch(pattern, text) is not None


def run(path: Path, update: bool = False) -> str:
    """Run one file, and describe each difference. With `update`, write them into the file."""
    lines = path.read_bytes().decode(errors="surrogateescape").split("\n")
    try:
        commands = parse(path, lines)
    except ValueError as error:
        return f"{path}: {error}\n"
    report = []
    for command, actual in reversed(list(zip(commands, outputs(commands)))):
        expected = lines[command.first:command.end]
        if not matches(expected, actual):
            difference = list(difflib.unified_diff(expected, actual, lineterm=""))[2:80]
            report.append("\n".join([f"{path}:{command.line}: $ {command.text}", *difference, ""]))
            lines[command.first:command.end] = actual
    if update and report:
        path.write_text("\n".join(lines), "utf-8", "surrogateescape")
    return "".join(reversed(report))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--update", action="store_true", help="rewrite the outputs that differ")
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    arguments = parser.parse_args()
    report = "".join(run(path, arguments.update) for path in arguments.files)
    sys.stdout.buffer.write(report.encode(errors="surrogateescape"))
    return int(bool(report) and not arguments.update)


if __name__ == "__main__":
    sys.exit(main())
