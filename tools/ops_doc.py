#!/usr/bin/env python3
"""Writes the table of ops in docs/transforms.md from the headers of sql/transform/ops/*/*.sql.

It leaves out the ops of testing/.
With --check it writes nothing, and fails if the table is out of date.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/transforms.md"
HEADING = "| Op | Handles | Attributes | Does |\n|---|---|---|---|\n"
MARKS = {"consumed": "!", "optional": "?", "variadic": "..."}


def directives(text: str, name: str) -> list[str]:
    return re.findall(rf"(?m)^-- @{name} +(.*)$", text)


def handles(text: str, side: str) -> str:
    declared = [line.split() for line in directives(text, side)]
    return ", ".join(words[1] + "".join(MARKS[word] for word in words[2:]) for words in declared)


def row(path: Path) -> str:
    text = path.read_text("utf-8")
    (name,), (summary,) = directives(text, "op"), directives(text, "summary")
    if name != f"transform.{path.stem}":
        sys.exit(f"{path}: the file of {name} has the wrong name")
    results = handles(text, "result")
    signature = f"({handles(text, 'operand')})" + (f" → {results}" if results else "")
    attributes = ", ".join(f"`{line.split()[0]}`" for line in directives(text, "attribute"))
    return f"| `{path.stem}` | {signature} | {attributes} | {summary} |\n"


def main() -> None:
    every = sorted((ROOT / "sql/transform/ops").glob("*/[!_]*.sql"), key=lambda path: path.stem)
    files = [path for path in every if path.parent.name != "testing"]
    old = PAGE.read_text("utf-8")
    before, heading, rest = old.partition(HEADING)
    new = before + heading + "".join(map(row, files)) + re.sub(r"\A(\|.*\n)*", "", rest)
    if "--check" not in sys.argv:
        PAGE.write_text(new, "utf-8")
    elif new != old:
        sys.exit("docs/transforms.md is out of date: run `make docs`")


if __name__ == "__main__":
    main()
