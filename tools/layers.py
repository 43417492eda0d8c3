#!/usr/bin/env python3
"""Check that each folder of src/ includes only the folders before it."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAYERS = ["base", "syntax", "db", "ir", "history", "bridge", "transform", "api", "extension"]
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def may_include(path: Path, header: str) -> bool:
    if header == "irdb.h" or ("/" not in header and (ROOT / path.parent / header).exists()):
        return True
    layer = path.parts[1] if path.parts[0] == "src" else ""
    visible = LAYERS[:LAYERS.index(layer) + 1] if layer in LAYERS else []
    folder = header.split("/")[0]
    if folder == "sql" or header.startswith("sqlite3"):
        return "db" in visible
    return folder in visible or folder not in [*LAYERS, ".."]


def main() -> int:
    faults = [f"src/{folder.name}: error: the folder is not one of the layers"
              for folder in (ROOT / "src").iterdir()
              if folder.is_dir() and folder.name not in LAYERS]
    for file in sorted([*ROOT.glob("src/**/*.[ch]"), *ROOT.glob("tools/irdb/*.[ch]")]):
        path = file.relative_to(ROOT)
        for number, line in enumerate(file.read_text("utf-8").split("\n"), 1):
            if (include := INCLUDE.match(line)) and not may_include(path, include[1]):
                faults.append(f"{path}:{number}: error: this layer may not include {include[1]}")
    sys.stderr.writelines(fault + "\n" for fault in faults)
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
