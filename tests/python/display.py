"""Results in a notebook and in pandas."""

import unittest
from importlib.util import find_spec
from xml.etree import ElementTree

from _fixture import ENDLESS, Case


def page(result):
    return ElementTree.fromstring(f"<div>{result._repr_html_()}</div>")


class Display(Case):
    def test_users_text_stays_text(self):
        steps = self.db.apply('%m = structured.match ops{["arith.muli"]} in %root\n'
                              'apply_cse to %root\nprint %m')
        for result in (self.db.sql("SELECT '<b>&' AS v"), self.db.sql('SELECT 1 AS "<b>&"'), steps,
                       self.db.export(), self.db.diff(1), self.db.handles["m"]):
            self.assertIn("<b>&", "".join(page(result).itertext()))
            self.assertIsNone(page(result).find(".//b"))

    def test_a_diff_colours_its_changes(self):
        self.db.apply("apply_cse to %root")
        coloured = [line.text[0] for line in page(self.db.diff(1)).iter("span")
                    if "background" in line.get("style")]
        self.assertEqual(coloured, ["-", "-", "+"])

    def test_a_long_table_says_what_it_leaves_out(self):
        shown = page(self.db.sql(ENDLESS.format("i") + " LIMIT 1500"))
        self.assertEqual(len(shown.find(".//tbody")), 100)
        self.assertEqual(shown.findtext("p"), "100 of 1,500 rows")

    @unittest.skipUnless(find_spec("pandas"), "needs pandas")
    def test_pandas(self):
        import pandas
        frame = pandas.DataFrame(self.db.sql("SELECT id, name FROM ops"))
        self.assertEqual(frame["name"].value_counts()["arith.addi"], 2)
        self.assertEqual(self.db.export(frame["id"].iloc[0]), self.db.export(int(frame["id"][0])))
        self.assertEqual(self.db.sql("SELECT ? AS v", [frame["id"].max()])[0]["v"], len(frame))
        self.assertEqual(list(self.db.sql("SELECT id FROM ops WHERE 0").to_pandas()), ["id"])


unittest.main()
