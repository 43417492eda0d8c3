"""What irdb says when something is wrong."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum


class Status(IntEnum):
    """How a call ended, as in irdb.h."""

    OK = 0
    ERROR = 1
    MISUSE = 2
    NOMEM = 3
    BUSY = 4
    IO = 5
    INTERRUPTED = 6
    CORRUPT = 7
    TIMEOUT = 8


@dataclass(frozen=True)
class Diagnostic:
    """One message. Its severity is "error", "warning", "remark" or "note"."""

    severity: str
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    source_line: str | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        text = f"{place}{': ' if place else ''}{self.severity}: {self.message}"
        return f"{text}\n  {self.source_line.strip()}" if self.source_line else text


class Error(Exception):
    """A call failed. Its `diagnostics` say why, with notes after the one that they explain."""

    def __init__(self, status: Status, diagnostics: Iterable[Diagnostic]) -> None:
        self.status = status
        self.diagnostics = list(diagnostics)
        super().__init__(status, self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class DiagnosticWarning(UserWarning):
    """A warning of a call that succeeded, such as that the IR it loaded does not verify."""


def failure(status: Status, message: str) -> Error:
    return Error(status, [Diagnostic("error", message)])
