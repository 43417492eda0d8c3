"""Calling libirdb: interrupts, time limits, callbacks and errors."""

import ctypes
import sys
import threading
import warnings
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from . import _library as c
from ._errors import Diagnostic, DiagnosticWarning, Error, Status, failure
from ._results import Rows, Text
from ._values import decode, from_diagnostic, from_value


class Inbox:
    """The call in progress, and what its callbacks leave for its caller.

    A connection shares it with those to its past, as they have the same diagnostic handler.
    """

    def __init__(self) -> None:
        self.in_use = threading.Lock()
        self.running: ctypes.c_void_p | None = None  # the connection that is in C
        self.keeps_running = threading.Lock()  # held to interrupt it, so that it stays open
        self.diagnostics: list[Diagnostic] = []
        self.exception: BaseException | None = None
        self.has_enough = False  # a callback stopped the call, and that is no failure

    @contextmanager
    def exclusively(self) -> Iterator[None]:
        if not self.in_use.acquire(blocking=False):
            raise failure(Status.MISUSE, "the database is in the middle of another call")
        try:
            yield
        finally:
            self.in_use.release()

    def callback(self, prototype: Any, function: Callable[..., object]) -> Any:
        """`function` for C, without the context. If it raises, C is only told to stop."""
        def guarded(context: object, *arguments: object) -> int:
            try:
                function(*arguments)
            except BaseException as exception:
                self.exception = self.exception or exception
            return self.exception is not None or self.has_enough

        return prototype(guarded)


def distinct(names: list[str]) -> list[str]:
    """Column names as keys: a second `id` becomes `id:1`, as in SQLite's own subqueries."""
    keys: list[str] = []
    for name in names:
        key, number = name, 0
        while key in keys or (number and key in names):
            number += 1
            key = f"{name}:{number}"
        keys.append(key)
    return keys


def warn(diagnostic: Diagnostic) -> None:
    """Warn at the line that called this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(str(diagnostic), DiagnosticWarning, level)


class Connection:
    """An `irdb *`. It is closed when it is dropped, at the latest."""

    def __init__(self, timeout: float | None, max_bytes: int | None) -> None:
        self.pointer = ctypes.c_void_p()
        self.timeout = timeout
        self.max_bytes = sys.maxsize if max_bytes is None else max_bytes
        self.inbox = inbox = Inbox()
        self.handler = inbox.callback(
            c.DiagnosticFn, lambda given: inbox.diagnostics.append(from_diagnostic(given[0])))
        self._finalizer = weakref.finalize(self, c.function("close"), self.pointer)
        self._finalizer.atexit = False  # another thread may still be in a call

    def open(self, path: bytes | None, flags: int) -> None:
        self._run(partial(c.library.irdb_open, path, flags, self.handler, None, self.pointer), None)

    def open_at(self, step: bytes | None) -> "Connection":
        past = Connection(self.timeout, self.max_bytes)
        past.inbox, past.handler = self.inbox, self.handler
        self.call("open_at", step, past.pointer)
        return past

    def close(self) -> None:
        with self.inbox.exclusively():
            self._finalizer()

    def interrupt(self) -> None:
        with self.inbox.keeps_running:
            if self.inbox.running:
                c.function("interrupt")(self.inbox.running)

    def call(self, name: str, *arguments: object, timeout: float | None = None) -> None:
        """Call irdb_NAME(db, ...), and raise Error unless it succeeds."""
        def run() -> int | None:
            if not self._finalizer.alive:
                raise failure(Status.MISUSE, "the database is closed")
            self.inbox.running = self.pointer
            try:
                status: int | None = c.function(name)(self.pointer, *arguments)
                return status
            finally:
                with self.inbox.keeps_running:
                    self.inbox.running = None

        self._run(run, self.timeout if timeout is None else timeout)

    def writer(self) -> tuple[Any, Callable[[], Text]]:
        """An irdb_write_fn, and a function that gives what it has got."""
        data = bytearray()

        def write(start: Any, length: int) -> None:
            data.extend(start[:min(length, self.max_bytes - len(data) + 1)])

        def written() -> Text:
            text = Text(decode(bytes(data[:self.max_bytes])))
            text.is_cut = len(data) > self.max_bytes
            return text

        return self.inbox.callback(c.WriteFn, write), written

    def text(self, name: str, *arguments: object, after: tuple[object, ...] = ()) -> Text:
        """Call a function that takes an irdb_write_fn and its context after `arguments`."""
        write, written = self.writer()
        self.call(name, *arguments, write, None, *after)
        return written()

    def rows(self, name: str, *arguments: object, timeout: float | None = None,
             must_finish: bool = False) -> Rows:
        """Call a function that ends with an irdb_row_fn. Each header starts the rows afresh."""
        rows = Rows()
        room = self.max_bytes

        def receive(count: int, names: Any, values: Any) -> None:
            nonlocal rows, room
            if not values:
                rows, room = Rows(distinct([decode(n) for n in names[:count]])), self.max_bytes
                return
            if room > 0:
                row = {}
                for column, value in zip(rows.columns, values[:count]):
                    row[column] = cell = from_value(value, max(room, 0))
                    room -= max(value.length, 1) if isinstance(cell, (str, bytes)) else 8
                rows.append(row)
                rows.is_cut = room < 0
            else:
                rows.is_cut = True
            self.inbox.has_enough = rows.is_cut and not must_finish

        self.call(name, *arguments, self.inbox.callback(c.RowFn, receive), None, timeout=timeout)
        return rows

    def _run(self, function: Callable[[], int | None], timeout: float | None) -> None:
        inbox = self.inbox
        with inbox.exclusively():
            inbox.diagnostics, inbox.exception, inbox.has_enough = [], None, False
            status = self._wait_for(function, timeout)
        if inbox.exception:
            raise inbox.exception
        if status and not (status == Status.IO and inbox.has_enough):
            raise Error(Status(status), inbox.diagnostics)
        for diagnostic in inbox.diagnostics:
            if diagnostic.severity == "warning":
                warn(diagnostic)

    def _wait_for(self, function: Callable[[], int | None], timeout: float | None) -> int | None:
        """Run it on another thread, since Python handles no signal while its main one is in C."""
        future: Future[int | None] = Future()

        def work() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(function())
                except BaseException as exception:
                    future.set_exception(exception)

        try:
            threading.Thread(target=work, name="irdb").start()
            is_late = not wait([future], timeout or None).done
        finally:
            # However the wait ended, C must be done with the arguments before they are freed.
            while not future.cancel() and not future.done():
                with suppress(KeyboardInterrupt):
                    self.interrupt()
                    wait([future], 0.05)
        if is_late and (future.cancelled() or future.result() == Status.INTERRUPTED):
            raise failure(Status.TIMEOUT, f"stopped at the time limit of {timeout:g} s")
        return future.result()
