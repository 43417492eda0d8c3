"""Awkward values come back exactly through each format, as Python's own readers take it."""

import csv
import io
import json
import math
import os
import random
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
IRDB = os.environ.get("IRDB", ROOT / "build/irdb")
PIECES = [*"\"',;\t\r\n\\ =+-@a0\x1b\x7f", "é", "語", "😀", "\u2028", "＝", "\\n", "\r\n"]


def random_row(generator):
    real = struct.unpack("d", generator.randbytes(8))[0]
    texts = ["".join(generator.choices(PIECES, k=generator.randrange(6))) for _ in range(2)]
    return [*texts, generator.randrange(-2**63, 2**63), real if math.isfinite(real) else 0.1]


class Formats(unittest.TestCase):
    rows = [random_row(random.Random(seed)) for seed in range(400)]

    def printed(self, format):
        """The rows, passed in as parameters."""
        query = "VALUES " + ", ".join(f"(:v{i}_0, :v{i}_1, :v{i}_2, :v{i}_3)"
                                      for i in range(len(self.rows)))
        # A mark keeps text such as "0" from being a number, and the query takes it off again.
        query = f"SELECT substr(column1, 2), substr(column2, 2), column3, column4 FROM ({query})"
        options = [f"-p=v{i}_{j}={'x' * isinstance(value, str)}{value}"
                   for i, row in enumerate(self.rows) for j, value in enumerate(row)]
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([IRDB, "import", f"{folder}/k.db", "-"], input=b"", check=True)
            return subprocess.check_output(
                [IRDB, "sql", f"{folder}/k.db", query, "--format", format, *options]).decode()

    def records(self, format, delimiter=","):
        text = io.StringIO(self.printed(format).removeprefix("\ufeff"), newline="")
        records = list(csv.reader(text, delimiter=delimiter, strict=True))[1:]
        return [[a, b, int(integer), float(real)] for a, b, integer, real in records]

    def test_csv(self):
        self.assertEqual(self.records("csv"), self.rows)

    def test_tsv(self):
        self.assertEqual(self.records("tsv", "\t"), self.rows)

    def test_json(self):
        objects = json.loads(self.printed("json"))
        self.assertEqual([list(row.values()) for row in objects], self.rows)

    def test_excel(self):
        for printed, row in zip(self.records("excel"), self.rows, strict=True):
            self.assertEqual(printed[2:], row[2:])
            for field, text in zip(printed[:2], row):
                self.assertIn(field, (text, "'" + text))
                self.assertNotRegex(field, r"^([\t\r]|[ \t\r\n]*[-=+@＝])")

    def test_table(self):
        lines = self.printed("table").split("\n")
        self.assertEqual(len(lines), len(self.rows) + 3)
        self.assertNotRegex("".join(lines), r"[\x00-\x1f\x7f\u2028…]")


if __name__ == "__main__":
    sys.exit(unittest.main())
