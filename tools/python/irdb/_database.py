"""A method for each command of the irdb program."""

import ctypes
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from . import _library as c
from ._connection import Connection
from ._results import Diff, Rows, Steps, Text
from ._values import (FilePath, Parameters, decode, encode, flags, param_text, parameter_list,
                      string, strings, tuning_params)

Step = int | str  # an id, a session, or a pass or op such as "cse" or "cse#2"; "^" goes back one
Op = int | str  # an id, "@symbol" or "FILE:LINE"; to export and extract, "%handle" too


def open(path: FilePath | None = None, *, create: bool = True, unit: str | None = None,
         opt: FilePath | None = None, dialects: Iterable[FilePath] | None = None,
         timeout: float | None = None, max_bytes: int | None = None) -> "Database":
    """Open a database, or a temporary one. A new file stays only if something is loaded into it.

    `unit` and `opt` are --unit and --opt, and `dialects` replaces $IRDB_DIALECTS. Each call is
    stopped after `timeout` seconds, and a result is cut, and marked `is_cut`, near `max_bytes`.
    """
    db = Database(Connection(timeout, max_bytes))
    db._connection.open(None if path is None else string(os.path.abspath(path)), flags(create))
    if dialects is not None:
        db._connection.call("set_dialect_folders", b":".join(strings(dialects)[:-1]))
    db._connection.call("set_tool", string(opt))
    db.unit = unit
    return db


class Database:
    """A connection, from open(). It takes one call at a time, from any thread.

    A method that fails raises Error, and leaves the IR and the handles as they were.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._unit: str | None = None

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def interrupt(self) -> None:
        """From another thread, make the running call roll back and raise Error."""
        self._connection.interrupt()

    @property
    def unit(self) -> str | None:
        """The unit that calls work on. With None there must be only one."""
        return self._unit

    @unit.setter
    def unit(self, name: str | None) -> None:
        self._connection.call("set_unit", string(name))
        self._unit = name

    def at(self, step: Step) -> "Database":
        """A read-only connection to the database as `step` left it."""
        past = Database(self._connection.open_at(string(step)))
        past.unit = self.unit
        return past

    # ---- In and out ----

    def load(self, source: object, *, name: str = "<text>", strict: bool = False,
             split: bool = False, keep_going: bool = False) -> Steps:
        """Add a unit: the file or folder at a Path, bytes, or anything whose str() is MLIR.

        A str is always MLIR, never a file's name; `name` stands for that.
        """
        chosen = flags(split, keep_going, strict)
        if isinstance(source, os.PathLike):
            return self._write("import", strings([source]), 1, chosen)
        text = source if isinstance(source, bytes) else encode(str(source))
        return self._write("import_text", string(name), text, len(text), chosen)

    def load_pass_log(self, log: FilePath, input: FilePath | None = None) -> Steps:
        """Add a unit with a step for each pass of a log. `input` is what the compiler read."""
        return self._write("import_pass_log", string(log), string(input))

    def export(self, op: Op | None = None, *, generic: bool = False, locations: bool = False,
               at: Step | None = None) -> Text:
        """The unit, or one op, as MLIR."""
        with self._reading(at) as db:
            return db._connection.text("export", string(op), flags(generic, locations))

    def check(self) -> None:
        """Raise Error if an invariant of the file, the IR or the history is broken."""
        self._connection.call("check")

    # ---- Asking ----

    def sql(self, query: str, parameters: Parameters = (), *, at: Step | None = None,
            write: bool = False, timeout: float | None = None) -> Rows:
        """The rows of the last statement that has columns. With `write`, they are one step."""
        with self._reading(at) as db:
            return db._connection.rows("sql", string(query), parameter_list(parameters),
                                       flags(write), timeout=timeout, must_finish=write)

    def query(self, name: str | None = None, *, at: Step | None = None,
              **parameters: object) -> Rows:
        """Run a ready-made analysis, or list them."""
        with self._reading(at) as db:
            return db._connection.rows("sql", string(name), parameter_list(parameters),
                                       flags(False, False, True))

    def query_source(self, name: str) -> Text:
        """The SQL of a ready-made analysis."""
        return self._connection.text("query_text", string(name))

    def grep(self, pattern: str, *, where: str | None = None, parameters: Parameters = (),
             ids: bool = False, at: Step | None = None) -> Rows:
        """A row for each matching op: op, place, text, and the name or id of each $value."""
        wanted = c.Pattern(string(pattern), string(where), parameter_list(parameters))
        with self._reading(at) as db:
            return db._connection.rows("grep", wanted, flags(ids))

    def grep_source(self, pattern: str, *, where: str | None = None) -> Text:
        """The SQL that grep() runs."""
        return self._connection.text("grep_source", c.Pattern(string(pattern), string(where)), 0)

    # ---- Transforming ----

    def apply(self, script: FilePath | None = None, params: Mapping[str, object] | None = None, *,
              entry_point: str | None = None, dry_run: bool = False, keep: bool = False,
              diff: bool = False) -> Steps:
        """Run the transform ops in a str, the script at a Path, or the one that is in the unit.

        With `diff`, the result's `printed` has what changed, or in a dry run what would.
        """
        self._prepare_script(entry_point, params or {})
        chosen = flags(dry_run, keep, True, diff)
        if not isinstance(script, str):
            return self._write("apply", string(script), chosen)
        text = encode(script)
        return self._write("apply_text", b"<script>", text, len(text), chosen)

    def rewrite(self, rule: str, *, where: str | None = None, limit: int = 0,
                dry_run: bool = False) -> Steps:
        """Apply "PATTERN -> RESULT" until nothing matches, and fail after `limit` rewrites."""
        self._prepare_script(None, {})
        return self._write("rewrite", c.Pattern(string(rule), string(where)), limit,
                           flags(dry_run, False, True))

    def run_pass(self, pipeline: str, *, by_pattern: bool = False, one_step: bool = False) -> Steps:
        """Run a pass pipeline in the opt tool, with a step for each pass."""
        return self._write("pass_with", string(pipeline), flags(by_pattern, one_step), prints=True)

    def tune(self, script: FilePath, params: Mapping[str, Iterable[object]] | None = None, *,
             run: str, repeat: int = 1, budget: int = 0, jobs: int = 1, timeout: float = 0,
             start_over: bool = False, entry_point: str | None = None,
             at: Step | None = None) -> Rows:
        """Run a script file with each combination of values, and rank them by a shell command."""
        self._prepare_script(entry_point, {})
        tuning = c.Tuning(string(script), c.Command(string(run), timeout, jobs),
                          tuning_params(params or {}), string(at), repeat, budget, start_over)
        return self._connection.rows("tune", tuning)

    def add_ops(self, folder: FilePath) -> None:
        """Add the transform ops that the .sql files of a folder define."""
        self._connection.call("add_ops", string(folder))

    def add_library(self, path: FilePath) -> None:
        """Offer later scripts the named sequences of a file or folder."""
        self._connection.call("add_library", string(path))

    @property
    def handles(self) -> "Handles":
        return Handles(self)

    # ---- History ----

    def log(self, *, all: bool = False, changed: bool = False, function: str | None = None,
            at: Step | None = None) -> Steps:
        """The steps of the session, or of `all` sessions."""
        with self._reading(at) as db:
            chosen = db._narrow(function) | flags(False, all, False, changed)
            return Steps(db._connection.rows("log_rows", chosen), Text(), [])

    def show(self, step: Step, *, stat: bool = False, function: str | None = None) -> Diff:
        """What a step ran, and its diff."""
        return Diff.of(self._connection.text("show", string(step), self._narrow(function, stat)))

    def diff(self, start: Step, end: Step | None = None, *, stat: bool = False,
             function: str | None = None) -> Diff:
        """From the IR after `start` to that after `end`, or else to the IR as it is."""
        return Diff.of(self._connection.text("diff", string(start), string(end),
                                             self._narrow(function, stat)))

    def blame(self, op: Op | None = None, *, function: str | None = None,
              at: Step | None = None) -> Text:
        """The IR with the step that made each op, or the whole story of one."""
        with self._reading(at) as db:
            return db._connection.text("blame", string(op), db._narrow(function))

    def show_rows(self, step: Step, *, stat: bool = False, function: str | None = None) -> Rows:
        """The diff of show() as rows."""
        return self._connection.rows("show_rows", string(step), self._narrow(function, stat))

    def diff_rows(self, start: Step, end: Step | None = None, *, stat: bool = False,
                  function: str | None = None) -> Rows:
        """diff() as rows."""
        return self._connection.rows("diff_rows", string(start), string(end),
                                     self._narrow(function, stat))

    def blame_rows(self, op: Op | None = None, *, function: str | None = None,
                   at: Step | None = None) -> Rows:
        """blame() as rows."""
        with self._reading(at) as db:
            db._narrow(function)
            return db._connection.rows("blame_rows", string(op))

    def script(self, *, verify: bool = False, at: Step | None = None) -> Text:
        """A transform script that replays the session on the unit as it was imported.

        With `verify` it is run, and it is an error if that does not give the session's IR.
        """
        with self._reading(at) as db:
            return db._connection.text("log_script_verified" if verify else "log_script")

    def report(self, sources: Iterable[FilePath] = ()) -> str:
        """The whole history as an HTML page, with the text of `sources` in it."""
        self._narrow(None)
        return str(self._connection.text("report_with_sources", strings(sources)))

    def undo(self, count: int = 1) -> Text:
        """Take back the session's last `count` commands, as a new step."""
        return self._connection.text("undo_several", count)

    def redo(self) -> Text:
        """Take back the last undo."""
        return self._connection.text("redo")

    def restore(self, step: Step) -> Text:
        """Bring back the IR and the handles of any step."""
        return self._connection.text("restore", string(step))

    # ---- Sessions ----

    def sessions(self) -> Rows:
        """A row for each session."""
        return self._connection.rows("session_rows")

    def write_to(self, session: str | None, *, fork: bool = False, at: Step | None = None) -> None:
        """Have later writes go to a session with no switch, as --session and --fork do.

        Read that one with `at`. None goes back to whichever session is current.
        """
        if fork:
            self._connection.call("set_fork", string(session), string(at))
        elif at is None:
            self._connection.call("set_session", string(session))
        else:
            raise TypeError("`at` goes with fork=True")

    def fork(self, name: str, *, at: Step | None = None) -> Text:
        """Start a session, and switch to it."""
        return self._connection.text("session_fork", string(name), string(at))

    def switch(self, name: str) -> Text:
        """Make the tables show another session, for every connection to the file."""
        return self._connection.text("session_switch", string(name))

    def drop(self, name: str) -> Text:
        """Forget the name of a session. Its steps stay."""
        return self._connection.text("session_drop", string(name))

    # ---- Debugging a compiler ----

    def bisect(self, *, sql: str | None = None, grep: str | None = None, run: str | None = None,
               parameters: Parameters = (), all: bool = False, timeout: float = 0) -> Rows:
        """Rows of step, name and holds: at the start, and wherever the answer flips.

        The question is a query, a pattern or a shell command; `all` and `timeout` are for the last.
        """
        if [sql, grep, run].count(None) != 2:
            raise TypeError("bisect() takes one of sql, grep and run")
        if grep is not None:
            sql = self._connection.text("grep_source", c.Pattern(string(grep)), flags(False, True))
        question = c.Question(string(sql), parameter_list(parameters), None, all)
        if run is not None:
            question.command = ctypes.pointer(c.Command(string(run), timeout))
        return self._connection.rows("bisect", question)

    def extract(self, op: Op, *, at: Step | None = None, declare: bool = False,
                reproducer: bool = False, generic: bool = False, locations: bool = False) -> Text:
        """A module that stands alone, with the ops that `op` or "%handle" picks."""
        chosen = (flags(generic, locations) | c.EXTRACT_DECLARE * declare
                  | c.EXTRACT_REPRODUCER * reproducer)
        return self._connection.text("extract", string(op), string(at), chosen)

    def reduce(self, run: str, *, jobs: int = 1, timeout: float = 0,
               on_smaller: Callable[[Text], object] | None = None) -> Text:
        """The smallest part of the unit on which a shell command still exits with 0.

        `on_smaller` gets each improvement, on another thread, and must not use this database.
        """
        best = Text()

        def receive(state: Any) -> None:
            nonlocal best
            if state[0].is_new:
                best = Text(decode(state[0].text[:state[0].length]))
                if on_smaller:
                    on_smaller(best)

        self._connection.call("reduce", None, c.Command(string(run), timeout, jobs),
                              self._connection.inbox.callback(c.ReduceFn, receive), None)
        return best

    # ---- Dialects ----

    def dialects(self) -> Rows:
        """A row for each dialect that is built in, installed or kept in the database."""
        rows = json.loads(self._connection.text("list_dialects", c.FORMAT_JSON, 0))
        return Rows(rows[0], rows)

    def show_dialect(self, name: str) -> Text:
        """What is known of a dialect, or of the op with this full name."""
        return self._connection.text("show_dialect", string(name))

    def reread_dialects(self) -> Text:
        """Read the IR again with the installed descriptions. Open the database again afterwards."""
        return self._connection.text("reread_dialects")

    def _reading(self, at: Step | None) -> AbstractContextManager["Database"]:
        if at is None:
            return nullcontext(self)
        return self.at(at)

    def _narrow(self, function: str | None, stat: bool = False) -> int:
        """Set what the next call on the history is about, and give its flags."""
        self._connection.call("set_function", string(function))
        return flags(False, False, stat, False, self.unit is not None)

    def _prepare_script(self, entry_point: str | None, params: Mapping[str, object]) -> None:
        self._connection.call("set_entry_point", string(entry_point))
        self._connection.call("set_param", None, None)
        for name, value in params.items():
            self._connection.call("set_param", string(name), string(param_text(value)))

    def _write(self, name: str, *arguments: object, prints: bool = False) -> Steps:
        """Make a call that adds steps. If it `prints`, it takes a function for that."""
        write, printed = self._connection.writer()
        self._connection.call("set_printer", write, None)
        try:
            self._connection.call(name, *arguments, *([write, None] if prints else []))
            said = self._connection.inbox.diagnostics
        finally:
            self._connection.call("set_printer", c.WriteFn(0), None)
        return Steps(self._connection.rows("new_step_rows"), printed(), said)


class Handles(Mapping[str, Rows]):
    """What each valid handle of the session holds, by its name with or without the %."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def _listed(self) -> Rows:
        rows = self._db._connection.rows("handle_rows", None)
        return Rows(["name", "type", "size"], (row for row in rows if not row["invalidated_by"]))

    def __iter__(self) -> Iterator[str]:
        return (row["name"] for row in self._listed())

    def __len__(self) -> int:
        return len(self._listed())

    def __getitem__(self, name: str) -> Rows:
        name = name.removeprefix("%")
        found = self._db.sql("SELECT invalidated_by AS step FROM handles WHERE name = ?", [name])
        if not found:
            raise KeyError(name)
        if found[0]["step"]:
            raise KeyError(f"%{name} was invalidated by step {found[0]['step']}")
        return self._db._connection.rows("handle_rows", string(name))

    def __repr__(self) -> str:
        sizes = ", ".join(f"%{row['name']} ({row['size']})" for row in self._listed())
        return f"<handles: {sizes}>"

    def _repr_html_(self) -> str:
        return self._listed()._repr_html_()
