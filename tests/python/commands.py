"""Each method does what its command does."""

import json
import os
import subprocess
import unittest

import irdb
from _fixture import MATCH_ADDS, ROOT, TWICE, Case, column


class Commands(Case):
    def printed_by(self, command, *words):
        return subprocess.check_output([os.environ["IRDB"], command, self.path, *words], text=True)

    def test_load_takes_text_paths_and_objects(self):
        class Module:
            def __str__(self):
                return TWICE

        file = self.folder / "é.mlir"
        file.write_text("\ufeff" + TWICE, newline="\r\n")
        for source in file, file.read_bytes(), Module():
            with irdb.open() as db:
                self.assertEqual(column(db.load(source), "kind"), ["import"])
                self.assertEqual(db.export(), self.db.export())

    def test_units(self):
        self.db.load("module @a {}\n// -----\nmodule @b {}", name="m", split=True)
        self.assertRaisesRegex(irdb.Error, "several units", self.db.export)
        self.db.unit = "m#2"
        self.assertIn("@b", self.db.export(at=3))

    def test_strict(self):
        self.assertRaises(irdb.Error, self.db.load, "my.op 3", strict=True)

    def test_pass_log(self):
        log = self.folder / "log"
        log.write_text("// -----// IR Dump After CSE (cse) //----- //\n"
                       + TWICE.replace("%a, %b", "%a, %a"))
        (self.folder / "in.mlir").write_text(TWICE)
        with irdb.open() as db:
            steps = db.load_pass_log(log, self.folder / "in.mlir")
            self.assertEqual(column(steps, "name"), ["import", "cse"])

    def test_text_is_the_programs(self):
        db = self.db
        db.apply("apply_cse to %root")
        for text, words in [
                (db.export(generic=True), ["export", "--generic"]),
                (db.export("@twice", locations=True, at=1),
                 ["export", "--op=@twice", "--locations", "--at=1"]),
                (db.diff(1), ["diff", "1"]),
                (db.diff(2, 1, stat=True, function="twice"), ["diff", "2", "1", "--stat"]),
                (db.show(2), ["show", "2"]),
                (db.blame(at=1), ["blame", "--at=1"]),
                (db.blame("twice.mlir:3"), ["blame", "--op=twice.mlir:3"]),
                (db.script(), ["log", "--script"]),
                (db.extract("twice.mlir:4"), ["extract", "--op=twice.mlir:4"]),
                (db.query_source("dead-ops"), ["query", "dead-ops", "--source"]),
                (db.grep_source("arith.addi($x, $x)"), ["grep", "arith.addi($x, $x)", "--source"])]:
            with self.subTest(words):
                self.assertEqual(text, self.printed_by(*words))
        self.assertIn("</html>", db.report())
        db.check()

    def test_values_come_back_as_they_went(self):
        for value in None, 0, -2**63, 1.5, "", "é\0'", b"", b"\0\xff":
            got = self.db.sql("SELECT :v AS v", {"v": value})[0]["v"]
            self.assertEqual((type(got), got), (type(value), value))

    def test_values_that_sqlite_lacks_are_refused(self):
        self.assertRaises(OverflowError, self.db.sql, "SELECT ?", [2**63])
        self.assertRaises(TypeError, self.db.sql, "SELECT ?", [[1]])
        self.assertRaises(TypeError, self.db.sql, "SELECT ?", "a")
        self.assertRaises(ValueError, self.db.sql, "SELECT 1\0 + 1")

    def test_no_column_is_lost(self):
        self.assertEqual(self.db.sql('SELECT 1 AS a, 2 AS a, 3 AS "a:1"'),
                         [{"a": 1, "a:2": 2, "a:1": 3}])
        self.assertEqual(self.db.sql("SELECT 1 AS a; SELECT 2 AS b WHERE 0").columns, ["b"])

    def test_sql_writes_only_if_asked(self):
        rename = "UPDATE ops SET name = 'arith.subi' WHERE name = 'arith.addi'"
        self.assertRaises(irdb.Error, self.db.sql, rename)
        self.db.sql(rename, write=True)
        self.assertEqual((self.adds(), self.adds(at=1)), (0, 2))

    def test_query(self):
        self.assertIn("backward-slice", column(self.db.query(), "name"))
        self.assertEqual(len(self.db.query("backward-slice", op="twice.mlir:4")), 2)

    def test_apply_and_undo(self):
        self.assertEqual(self.db.apply("apply_cse to %root", dry_run=True), [])
        steps = self.db.apply(MATCH_ADDS + '\napply_cse to %root\nprint {name = "after"}')
        self.assertEqual((column(steps, "step"), column(steps, "erased")), ([2, 3, 4], [0, 1, 0]))
        self.assertIn("IR printer: after", steps.printed)
        for move, adds in (self.db.undo, 2), (self.db.redo, 1), (lambda: self.db.restore(1), 2):
            move()
            self.assertEqual(self.adds(), adds)

    def test_apply_a_file(self):
        script = self.folder / "script.mlir"
        script.write_text("""module attributes {transform.with_named_sequence} {
            transform.named_sequence @tidy(%root: !transform.any_op {transform.readonly}) {
              transform.apply_cse to %root : !transform.any_op
              transform.yield
            }}""")
        self.db.apply(script, entry_point="tidy")
        self.assertEqual(self.adds(), 1)

    def test_handles(self):
        self.db.apply(MATCH_ADDS + "\n%sums = get_result %adds[0]\n%n = num_associations %adds")
        handles = self.db.handles
        self.assertEqual(list(handles), ["adds", "n", "sums"])
        self.assertEqual(column(handles["%adds"], "place"), ["twice.mlir:2:8", "twice.mlir:3:8"])
        self.assertEqual(column(handles["sums"], "op"), column(handles["adds"], "id"))
        self.assertEqual(column(handles["n"], "text"), ["2 : i64"])
        self.assertNotIn("' OR 1 --", handles)

    def test_an_invalid_handle_says_so(self):
        with irdb.open() as db:
            db.load(ROOT / "examples/kernel.mlir")
            db.apply('%loops = structured.match ops{["scf.for"]} in %root\n'
                     '%first, %rest = split_handle %loops {overflow_result = 1}\n'
                     '%new, %call = loop.outline %first {func_name = "g"}')
            self.assertNotIn("first", list(db.handles))
            self.assertRaisesRegex(KeyError, "invalidated by step 4", db.handles.__getitem__,
                                   "first")
            self.assertEqual(db.sql("SELECT * FROM handle_items WHERE handle = 'first'"), [])

    def test_patterns(self):
        self.assertEqual(column(self.db.grep("arith.addi($x, $x)"), "x"), ["%x", "%x"])
        self.assertEqual(self.db.grep("arith.addi($x, _)", where="$x = :id", parameters={"id": -1}),
                         [])
        self.db.rewrite("arith.addi($x, $x) -> arith.shli($x, 1)")
        self.assertEqual(self.adds(), 0)
        self.assertEqual(len(self.db.grep("arith.addi($x, $x)", at=1)), 2)
        self.assertEqual(column(self.db.bisect(grep="arith.shli(_, _)"), "holds"), [0, 1])

    def test_sessions(self):
        self.db.fork("tidy")
        self.db.apply("apply_cse to %root")
        self.db.switch("main")
        self.assertEqual((self.adds(), self.adds(at="tidy")), (2, 1))
        self.db.drop("tidy")
        self.assertRaises(irdb.Error, self.db.at, "tidy")

    def test_writing_to_another_session(self):
        self.db.write_to("tidy", fork=True, at=1)
        self.db.apply("apply_cse to %root")
        self.assertEqual((self.adds(), self.adds(at="tidy")), (2, 1))
        self.assertEqual(column(self.db.sessions(), "is_current"), [1, 0])

    def test_params_last_for_one_script(self):
        mark = 'annotate %root "my.size" = %size'
        self.db.apply(mark, {"size": 8})
        self.assertIn("my.size = 8", self.db.export())
        self.assertRaises(irdb.Error, self.db.apply, "apply_cse to %root", {"size": 8})
        self.assertEqual(len(self.db.apply("apply_cse to %root")), 1)

    def test_dry_run_shows_its_diff(self):
        tried = self.db.apply("apply_cse to %root", dry_run=True, diff=True)
        self.assertRegex(tried.printed, r"(?m)^-.*arith\.addi")
        self.assertEqual(len(self.db.log()), 1)

    def test_script_is_verified_and_undo_counts(self):
        before = self.db.export()
        self.db.apply("apply_cse to %root")
        self.db.apply('annotate %root "my.mark"')
        self.assertIn("my.mark", self.db.script(verify=True))
        self.assertNotIn("my.mark", self.db.script(verify=True, at=2))
        self.db.undo(2)
        self.assertEqual(self.db.export(), before)

    def test_tune(self):
        script = self.folder / "script.mlir"
        script.write_text("""module attributes {transform.with_named_sequence} {
            transform.named_sequence @__transform_main(
                %root: !transform.any_op {transform.readonly},
                %size: !transform.param<i64> {transform.readonly}) {
              transform.annotate %root "my.size" = %size : !transform.any_op, !transform.param<i64>
              transform.yield
            }}""")
        ranked = self.db.tune(script, {"size": [8, 2, 4]},
                              run=r"sed -n 's/.*my.size = \([0-9]*\).*/\1/p' {}")
        self.assertEqual(column(ranked, "median"), [2, 4, 8])

    def test_rows_are_the_programs(self):
        db = self.db
        db.apply(MATCH_ADDS + "\napply_cse to %root")
        for rows, words in [(db.log(), ["log"]), (db.log(changed=True), ["log", "--changed"]),
                            (db.diff_rows(1), ["diff", "1"]), (db.blame_rows(), ["blame"]),
                            (db.show_rows(3, stat=True), ["show", "3", "--stat"]),
                            (db.sessions(), ["session"]),
                            (db.handles["adds"], ["handles", "adds"])]:
            with self.subTest(words):
                self.assertEqual(rows, json.loads(self.printed_by(*words, "--format=json")))

    def test_debugging(self):
        self.db.apply("apply_cse to %root")
        for question in ({"sql": "SELECT count(*) = 2 FROM ops WHERE name = 'arith.addi'"},
                         {"run": "test $(grep -c addi {}) = 2"}):
            self.assertEqual(column(self.db.bisect(**question), "holds"), [1, 0])
        self.assertNotIn("muli", self.db.reduce("grep -q addi {}"))
        self.assertEqual(irdb.compare(f"{self.path}:2", self.path), "")
        self.assertRegex(irdb.compare(f"{self.path}:1", self.path), r"(?m)^-.*arith.addi")

    def test_dialects(self):
        self.assertIn("arith", [next(iter(row.values())) for row in self.db.dialects()])
        self.assertIn("lhs", self.db.show_dialect("arith.addi"))

    @unittest.skipUnless(os.environ["OPT"], "needs the opt tool")
    def test_pass(self):
        self.assertRaises(irdb.Error, self.db.run_pass, "cse")
        with irdb.open(self.path, opt=os.environ["OPT"]) as db:
            self.assertEqual(column(db.run_pass("cse,symbol-dce"), "name"), ["cse", "symbol-dce"])


unittest.main()
