"""Errors, interrupts and limits, and that the declarations are those of irdb.h."""

import ctypes
import os
import pickle
import re
import signal
import subprocess
import threading
import unittest

import irdb
from _fixture import ENDLESS, ROOT, Case
from irdb import _library


class Calls(Case):
    def soon(self, function, *arguments):
        timer = threading.Timer(0.5, function, arguments)
        self.addCleanup(timer.join)
        timer.start()

    def test_an_error_has_its_place(self):
        with self.assertRaises(irdb.Error) as caught:
            self.db.load("func.func @f() {\n  return %y : i32\n}", name="bad.mlir")
        error = pickle.loads(pickle.dumps(caught.exception))
        first = error.diagnostics[0]
        self.assertEqual((first.file, first.line, first.column), ("bad.mlir", 2, 10))
        self.assertIn(f"bad.mlir:2:10: error: {first.message}", str(error))

    def test_a_warning_is_pythons(self):
        with self.assertWarns(irdb.DiagnosticWarning) as caught:
            self.db.load("module {}", name="twice.mlir")
        self.assertEqual(caught.filename, __file__)

    def test_a_missing_file(self):
        self.assertRaises(irdb.Error, irdb.open, self.folder / "new.db", create=False)
        irdb.open(self.folder / "new.db").close()
        self.assertFalse((self.folder / "new.db").exists())

    def test_closing(self):
        self.db.apply("apply_cse to %root")
        with self.db.at(1) as past:
            self.db.close()
            self.assertRaisesRegex(irdb.Error, "closed", self.db.export)
            self.assertEqual(past.export().count("addi"), 2)

    def test_ctrl_c_rolls_back(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for result in "count(*)", "i":
            self.soon(os.kill, os.getpid(), signal.SIGINT)
            with self.assertRaises(KeyboardInterrupt):
                self.db.sql("UPDATE ops SET name = 'arith.subi' WHERE name = 'arith.addi';"
                            + ENDLESS.format(result), write=True)
            self.assertEqual(self.adds(), 2)

    def test_interrupt_ends_only_a_running_call(self):
        self.db.interrupt()
        self.assertEqual(self.adds(), 2)
        self.soon(self.db.interrupt)
        with self.assertRaises(irdb.Error) as caught:
            self.db.sql(ENDLESS.format("count(*)"), at=1, timeout=60)
        self.assertNotIn("time limit", str(caught.exception))
        self.assertEqual(caught.exception.status, irdb.Status.INTERRUPTED)

    def test_time_limit(self):
        self.assertRaisesRegex(irdb.Error, "time limit of 0.1 s", self.db.sql,
                               ENDLESS.format("count(*)"), timeout=0.1)
        self.assertEqual(self.adds(), 2)

    def test_size_limit(self):
        with irdb.open(self.path, max_bytes=80) as db:
            rows = db.sql(ENDLESS.format("i"))
            self.assertEqual((len(rows), rows.is_cut), (10, True))
            self.assertEqual(db.sql("SELECT zeroblob(1000) AS b"), [{"b": bytes(80)}])
            self.assertFalse(db.sql("SELECT 1").is_cut)
            self.assertEqual((db.export(), db.export().is_cut), (self.db.export()[:80], True))

    def test_an_exception_in_a_callback_reaches_the_caller(self):
        self.assertRaises(ZeroDivisionError, self.db.reduce, "true", on_smaller=lambda _: 1 / 0)
        self.assertRaisesRegex(irdb.Error, "middle of another call", self.db.reduce, "true",
                               on_smaller=lambda _: self.db.close())
        self.assertEqual(self.adds(), 2)


class Declarations(unittest.TestCase):
    def test_arguments(self):
        header = (ROOT / "src/irdb.h").read_text()
        scalars = {"unsigned": ctypes.c_uint, "size_t": ctypes.c_size_t, "int": ctypes.c_int,
                   "int64_t": ctypes.c_int64, "double": ctypes.c_double, "bool": ctypes.c_bool,
                   "irdb_format": ctypes.c_int, "const char *": ctypes.c_char_p,
                   "void *": ctypes.c_void_p, "irdb_row_fn *": _library.RowFn,
                   "irdb_write_fn *": _library.WriteFn}
        for name, declared in _library.FUNCTIONS.items():
            result, written = re.search(rf"(\w+) irdb_{name}\(irdb \*db([^)]*)\)", header).groups()
            types = [re.sub(r"\w+$", "", part).strip() for part in written.split(",")[1:]]
            with self.subTest(name):
                self.assertEqual(result == "void", name in _library.RETURN_NOTHING)
                self.assertEqual(len(types), len(declared))
                for text, given in zip(types, declared):
                    self.assertIs(given, scalars.get(text, given) if "*" in text else scalars[text])

    def test_structs(self):
        """The C compiler agrees on every size and offset."""
        program = '#include "irdb.h"\n'
        for name, struct in vars(_library).items():
            if isinstance(struct, type) and hasattr(struct, "_fields_"):
                name = "irdb" + re.sub("[A-Z]", r"_\g<0>", name).lower()
                facts = [f"sizeof({name}) == {ctypes.sizeof(struct)}"] + [
                    f"offsetof({name}, {field}) == {getattr(struct, field).offset}"
                    for field, _ in struct._fields_]
                program += "".join(f'_Static_assert({fact}, "{fact}");\n' for fact in facts)
        self.assertIn("irdb_value", program)
        subprocess.run(["cc", "-fsyntax-only", f"-I{ROOT}/src", "-xc", "-"], input=program,
                       text=True, check=True)


unittest.main()
