"""The commands that need no database."""

from collections.abc import Iterable

from . import _library as c
from ._database import open
from ._results import Diff, Text
from ._values import FilePath, flags, string, strings


def compare(a: FilePath, b: FilePath, *, stat: bool = False, by_line: bool = False,
            unit: str | None = None, opt: FilePath | None = None) -> Diff:
    """The structural diff of two IR files, pass logs or databases, each with or without :STEP."""
    chosen = flags(False, False, stat) | c.COMPARE_BY_LINE * by_line
    with open(unit=unit, opt=opt) as db:
        return Diff.of(db._connection.text("compare", string(a), string(b), chosen,
                                           c.FORMAT_TABLE, after=(None,)))


def add_dialects(*paths: FilePath, include: Iterable[FilePath] = (), to: FilePath | None = None,
                 tblgen: FilePath | None = None, replace_built_in: bool = False) -> Text:
    """Describe the dialects of .td files or folders, for the databases that are opened later."""
    files = c.Tablegen(strings(paths), strings(include), string(to), string(tblgen),
                       replace_built_in)
    with open() as db:
        return db._connection.text("add_dialects", files)
