"""What the tests of the Python package share. tests/run.py says where it and the library are."""

import tempfile
import unittest
from pathlib import Path

import irdb

ROOT = Path(__file__).resolve().parents[2]
ENDLESS = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT {} FROM n"
MATCH_ADDS = '%adds = structured.match ops{["arith.addi"]} in %root'
TWICE = """\
func.func @twice(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %x, %x : i32
  %c = arith.muli %a, %b {note = "<b>&"} : i32
  return %c : i32
}
"""


class Case(unittest.TestCase):
    """Has a scratch `folder`, and in it a database `db` at `path` with TWICE as its step 1."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="irdb-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.path = self.folder / "k.db"
        self.db = irdb.open(self.path)
        self.addCleanup(self.db.close)
        self.db.load(TWICE, name="twice.mlir")

    def adds(self, **options):
        return self.db.sql("SELECT count(*) AS n FROM ops WHERE name = ?", ["arith.addi"],
                           **options)[0]["n"]


def column(rows, name):
    return [row[name] for row in rows]
