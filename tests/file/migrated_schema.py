#!/usr/bin/env python3
"""A migrated file is defined just as a new one is."""

import gzip
import os
import re
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
IRDB = Path(os.environ.get("IRDB", ROOT / "build/irdb")).resolve()
FORMAT_1 = gzip.decompress((ROOT / "tests/file/formats/1.db.gz").read_bytes())
os.environ["IRDB_OPT"] = "none"


def irdb(*arguments):
    subprocess.run([IRDB, *arguments], check=True, stdout=subprocess.DEVNULL)


def definitions(path):
    with closing(sqlite3.connect(path)) as db:
        objects = db.execute("SELECT type, name, coalesce(sql, '') FROM sqlite_schema")
        return {*((kind, name, re.sub(r"--.*|\s", "", sql)) for kind, name, sql in objects),
                *db.execute("SELECT 'statistics', * FROM sqlite_stat1"),
                *db.execute("SELECT 'recorded', * FROM _schema_objects"),
                *db.execute("SELECT 'format', * FROM pragma_user_version")}


def migrated_is_as_new(path):
    new = path.with_name("new.db")
    irdb("import", new, ROOT / "examples/kernel.mlir")
    irdb("undo", path)
    migrated, wanted = definitions(path), definitions(new)
    assert migrated == wanted, (f"schema/migrations/ leaves {migrated - wanted}, "
                                f"where schema/ has {wanted - migrated}")


with tempfile.TemporaryDirectory() as folder:
    Path(folder, "k.db").write_bytes(FORMAT_1)
    migrated_is_as_new(Path(folder, "k.db"))
