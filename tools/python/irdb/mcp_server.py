"""irdb-mcp: one database's IR and history for a coding agent, over the Model Context Protocol."""

import argparse
import asyncio
import functools
import math
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import irdb

INSTRUCTIONS = """\
This server has MLIR in a SQLite database, with every earlier state of it. Use grep to find ops by
their shape, sql for any other question, diff to see what a step or compiler pass changed, and blame
to read the IR or to learn where an op came from. A step is a step id, a pass name such as cse or
cse#2, or a session; STEP^ is the step before. `unit` is needed only if several files are loaded."""


def table(rows: irdb.Rows) -> str:
    """Tab-separated lines under a header."""
    def cell(value: object) -> str:
        return "NULL" if value is None else str(value).replace("\t", r"\t").replace("\n", r"\n")

    lines = ["\t".join(map(cell, row.values())) for row in rows] or ["(no rows)"]
    return "\n".join(["\t".join(map(cell, rows.columns)), *lines])


def summary(steps: irdb.Steps) -> irdb.Text:
    text = irdb.Text("".join(f"{said}\n" for said in steps.diagnostics) + steps.printed)
    text.is_cut = steps.printed.is_cut
    return text


class Tools:
    """Each public method is a tool, and its docstring is what the agent is told about it."""

    def __init__(self, database: Path, folder: Path, timeout: float, max_bytes: int) -> None:
        self._database = database
        self._folder = folder
        self._timeout = timeout
        self._max_bytes = max_bytes

    def _open(self, unit: str | None = None, create: bool = False) -> irdb.Database:
        # An opt tool can't be kept in the folder: its passes read and write the files that a script
        # names, and its diagnostics quote those that a location names.
        return irdb.open(self._database, create=create, unit=unit, opt="none",
                         timeout=self._timeout, max_bytes=self._max_bytes)

    def _bounded(self, result: str | irdb.Rows) -> str:
        text = table(result) if isinstance(result, irdb.Rows) else result
        data = text.encode("utf-8", "replace")
        shown = data[:self._max_bytes].decode("utf-8", "ignore")
        if len(data) <= self._max_bytes and not getattr(result, "is_cut", False):
            return shown
        return (f"{shown}\n[Cut at {self._max_bytes} bytes. Ask for less: one function, one op, "
                "stat, or LIMIT and OFFSET.]")

    def _file(self, path: str) -> Path:
        file = (self._folder / path).resolve()
        if not file.is_relative_to(self._folder):
            raise ValueError(f"'{path}' is outside this server's folder, {self._folder}")
        # Not a folder either, as links in that could lead anywhere.
        if not file.is_file():
            raise ValueError(f"'{path}' is not a file")
        return file

    def load(self, path: str | None = None, text: str | None = None,
             is_pass_log: bool = False) -> str:
        """Add MLIR to the database as a new unit: either `text`, or the file at `path` in the
        server's folder. With is_pass_log, the file is what a compiler printed under
        --mlir-print-ir-after-all, and each pass becomes a step."""
        if (path is None) == (text is None) or (is_pass_log and path is None):
            raise ValueError("give either path or text; a pass log needs a path")
        with self._open(create=True) as db:
            if path is None:
                steps = db.load(text)
            elif is_pass_log:
                steps = db.load_pass_log(self._file(path))
            else:
                steps = db.load(self._file(path).read_bytes(), name=path)
            now = db.sql("SELECT (SELECT max(id) FROM steps) AS step, "
                         "(SELECT name FROM units ORDER BY root DESC) AS unit")[0]
            return self._bounded(f"loaded the unit {now['unit']}, up to step {now['step']}\n"
                                 + summary(steps))

    def sql(self, query: str, at: str | int | None = None) -> str:
        """Run a read-only SQLite query, on the IR as it is or as the step `at` left it.
        The main relations: ops(id, name, parent, block, pre, post), where b is inside a if
        b.pre > a.pre AND b.pre < a.post; vals(id, op, idx, name, type); operands(op, idx, value,
        producer, producer_name, type); attrs(op, name, text); locations(op, place);
        functions(op, name); enclosing(op, function, name); loops(op, trip_count); calls(op, caller,
        callee); units(name); steps(id, kind, name, outcome, ops_created, ops_erased);
        changes(step, op, change). sqlite_schema has all of them, with a comment on each column.
        ir_describe(op) is an op on one line, and ir_print(op) all of its text."""
        with self._open() as db:
            return self._bounded(db.sql(query, at=at))

    def grep(self, pattern: str, where: str | None = None, at: str | int | None = None,
             unit: str | None = None) -> str:
        """Find ops by their data flow, as in arith.addf(arith.mulf($a, $b), $c). Operands go by
        position, and a commutative op matches either way round. A repeated $name is the same value,
        _ is any value, ... is any more operands, a number is a constant, and {callee = @f} after
        the operands asks for an attribute. `where` is an SQL condition, in which $a is that value's
        id. Gives each op's id, source location and text."""
        with self._open(unit) as db:
            return self._bounded(db.grep(pattern, where=where, at=at))

    def apply(self, script: str | None = None, rule: str | None = None, dry_run: bool = False,
              unit: str | None = None) -> str:
        """Change the IR, by either a `rule` or a `script`. A rule is a grep pattern and its result:
        arith.muli($x, 2) -> arith.shli($x, 1). A script is Transform-dialect ops, one to a line,
        without the transform. prefix or types, where %root is the module:
        %loops = structured.match ops{["scf.for"]} in %root, then loop.unroll %loops {factor = 2};
        or apply_cse to %root. Handles last between calls. The result is verified, and on failure
        nothing changes. Passes, and ops that need mlir-opt such as tiling, are not available."""
        with self._open(unit) as db:
            if rule is not None and script is None:
                return self._bounded(summary(db.rewrite(rule, dry_run=dry_run)))
            if script is not None and rule is None:
                return self._bounded(summary(db.apply(script, dry_run=dry_run)))
        raise ValueError("give either script or rule")

    def diff(self, start: str | int, end: str | int | None = None, function: str | None = None,
             stat: bool = False, unit: str | None = None) -> str:
        """A unified diff of the IR, from after the step `start` to after `end`, or else to now.
        What a pass did is start="cse^", end="cse". `stat` gives only counts by op name."""
        with self._open(unit) as db:
            return self._bounded(db.diff(start, end, function=function, stat=stat) or "no change")

    def blame(self, op: str | int | None = None, function: str | None = None,
              at: str | int | None = None, unit: str | None = None) -> str:
        """Print the IR, or one `function`, with each op's id and the steps that created and last
        modified it. With `op` (an id, @symbol or FILE:LINE), tell that op's whole story instead,
        back through the ops that it was made from."""
        with self._open(unit) as db:
            return self._bounded(db.blame(op, function=function, at=at))

    def undo(self) -> str:
        """Take back the last load or apply that has not been undone. The history keeps both."""
        with self._open() as db:
            return self._bounded(db.undo())

    def _served(self, tool: Callable[..., str]) -> Callable[..., Any]:
        """The tool with its errors bounded, and off the event loop so that pings are answered."""
        @functools.wraps(tool)
        async def serve(**arguments: object) -> str:
            try:
                return await asyncio.to_thread(tool, **arguments)
            except (irdb.Error, OSError, ValueError) as error:
                raise ValueError(self._bounded(str(error))) from None

        return serve


def positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="irdb-mcp", description=__doc__)
    parser.add_argument("database", type=Path, metavar="DB")
    parser.add_argument("--write", action="store_true",
                        help="also offer load, apply and undo, and create DB if it is missing")
    parser.add_argument("--folder", type=Path, metavar="DIR",
                        help="the only folder that load reads; by default that of DB")
    parser.add_argument("--timeout", type=positive, default=30, metavar="SECONDS",
                        help="stop a call that takes longer (default: %(default)s)")
    parser.add_argument("--max-bytes", type=positive, default=20000, metavar="N",
                        help="cut an answer that is longer (default: %(default)s)")
    arguments = parser.parse_args()
    arguments.folder = (arguments.folder or arguments.database.parent).resolve()
    if not arguments.folder.is_dir():
        parser.error(f"'{arguments.folder}' is not a folder")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    try:
        from mcp.server.fastmcp import FastMCP
        from mcp.types import ToolAnnotations
    except ImportError as error:
        sys.exit(f"irdb-mcp: {error}; install irdb with its extra: pip install '.[mcp]'")
    warnings.simplefilter("ignore", irdb.DiagnosticWarning)  # the answers have them
    tools = Tools(arguments.database.resolve(), arguments.folder, arguments.timeout,
                  math.ceil(arguments.max_bytes))
    try:
        tools._open(create=arguments.write).close()
    except irdb.Error as error:
        sys.exit(f"irdb-mcp: {error}")
    server = FastMCP("irdb", instructions=INSTRUCTIONS, log_level="WARNING")
    reading: list[Callable[..., str]] = [tools.sql, tools.grep, tools.diff, tools.blame]
    writing: list[Callable[..., str]] = [tools.load, tools.apply, tools.undo]
    for tool in reading + (writing if arguments.write else []):
        hints = ToolAnnotations(readOnlyHint=tool in reading, destructiveHint=False,
                                openWorldHint=False)
        server.add_tool(tools._served(tool), description=" ".join(str(tool.__doc__).split()),
                        annotations=hints, structured_output=False)
    server.run()


if __name__ == "__main__":
    main()
