"""MLIR in a SQLite database: query it, transform it, and ask which pass made any op.

    with irdb.open("k.db") as db:
        db.load(Path("kernel.mlir"))
        db.grep("arith.addi($x, $x)")
        db.apply("apply_cse to %root")
        db.diff(1)
"""

from ._database import Database, Handles, open
from ._errors import Diagnostic, DiagnosticWarning, Error, Status
from ._library import library as _libirdb
from ._results import Diff, Row, Rows, Steps, Text
from ._standalone import add_dialects, compare

__version__: str = _libirdb.irdb_version().decode()
__all__ = ["Database", "Diagnostic", "DiagnosticWarning", "Diff", "Error", "Handles", "Row", "Rows",
           "Status", "Steps", "Text", "add_dialects", "compare", "open"]
