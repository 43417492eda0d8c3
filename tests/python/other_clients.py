"""What a stock SQLite client, such as Datasette, gets from a database and its metadata."""

import json
import sqlite3
import subprocess
import sys
import unittest

from _fixture import MATCH_ADDS, ROOT, Case, column


class OtherClients(Case):
    def setUp(self):
        super().setUp()
        self.client = sqlite3.connect(f"file:{self.path}?mode=ro", uri=True)
        self.addCleanup(self.client.close)

    def metadata(self):
        printed = subprocess.check_output([sys.executable, "-m", "irdb.datasette", self.path])
        return json.loads(printed)["databases"]["k"]

    def test_handles_by_name(self):
        self.db.apply(MATCH_ADDS + "\n%both = merge_handles %adds, %adds")
        self.db.sql("UPDATE uses SET value = (SELECT id FROM vals WHERE name = '%b') "
                    "WHERE value = (SELECT id FROM vals WHERE name = '%a')", write=True)
        self.db.apply("apply_dce to %root")
        items = self.client.execute("SELECT pos, item FROM handle_items WHERE handle = 'both'")
        expected = [(row["pos"], row["id"]) for row in self.db.sql("SELECT * FROM h_both")]
        self.assertEqual((len(expected), list(items)), (2, expected))

    def test_only_what_is_private_is_hidden(self):
        hidden = set(self.metadata()["tables"])
        self.assertLessEqual({"_old_ops", "_op_units"}, hidden)
        self.assertFalse(hidden & {"ops", "loops", "handle_items"})

    def test_each_query_gives_irdbs_rows_from_a_form(self):
        self.db.load(ROOT / "examples/kernel.mlir")
        op = self.db.sql("SELECT id FROM ops WHERE name = 'arith.addf'")[0]["id"]
        queries = self.metadata()["queries"]
        self.assertEqual(list(queries), column(self.db.query(), "name"))
        form = {"op": str(op), "file": "twice.mlir", "line": "2"}
        given = {"op": op, "line": "twice.mlir:2"}
        for name, query in queries.items():
            with self.subTest(name):
                fields = query["params"]
                self.client.execute(query["sql"], dict.fromkeys(fields, "")).fetchall()
                rows = self.client.execute(query["sql"], {f: form.get(f, "") for f in fields})
                expected = self.db.query(name, **{f: given[f] for f in fields if f in given})
                self.assertEqual([row[0] for row in rows], column(expected, expected.columns[0]))


unittest.main()
