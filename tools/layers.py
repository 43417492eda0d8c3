#!/usr/bin/env python3
"""Check that each folder of src/ includes only the folders before it, and that sql/ mirrors src/.

The C of dialects/ belongs to the syntax layer, and tools/irdb/ sees irdb.h alone.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAYERS = ["base", "model", "syntax", "db", "catalog", "ir", "history", "file", "report", "bridge",
          "rewrite", "transform", "search", "api", "extension"]
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def layer_of(parts: tuple[str, ...]) -> str:
    if parts[0] == "dialects":
        return "syntax"
    return parts[1] if parts[0] in ("src", "sql") else parts[0]


def may_include(path: Path, header: str) -> bool:
    neighbour = (ROOT / path.parent / header).resolve()
    if header == "irdb.h" or (neighbour.exists() and ("/" not in header
                                                      or neighbour.parent == ROOT / "tools/irdb")):
        return True
    layer = layer_of(path.parts)
    visible = LAYERS[:LAYERS.index(layer) + 1] if layer in LAYERS else []
    if header.startswith("sqlite3"):
        return "db" in visible
    used = layer_of(Path(header).parts)
    return used in visible or used not in [*LAYERS, ".."]


def faults() -> Iterator[str]:
    for folder in sorted([*ROOT.glob("src/*/"), *ROOT.glob("sql/*/")]):
        if folder.is_dir() and folder.name not in LAYERS:
            yield f"{folder.relative_to(ROOT)}: error: the folder is not one of the layers"
    for top in ("src", "dialects", "tools/irdb"):
        for file in sorted((ROOT / top).glob("**/*.[ch]")):
            path = file.relative_to(ROOT)
            for number, line in enumerate(file.read_text("utf-8").split("\n"), 1):
                if (include := INCLUDE.match(line)) and not may_include(path, include[1]):
                    yield f"{path}:{number}: error: this layer may not include {include[1]}"


def main() -> int:
    found = list(faults())
    sys.stderr.writelines(fault + "\n" for fault in found)
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
