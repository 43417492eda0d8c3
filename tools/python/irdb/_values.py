"""Python's values as the structs and strings of irdb.h, and back."""

import ctypes
import numbers
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex

from . import _library as c
from ._errors import Diagnostic

FilePath = str | os.PathLike[str]
Parameters = Sequence[object] | Mapping[str, object]

NULL, INTEGER, REAL, TEXT, BLOB = range(5)
SEVERITIES = ["note", "remark", "warning", "error"]


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def string(value: FilePath | int | None) -> bytes | None:
    """A C string, or NULL for None. A number stands for a step or an op."""
    if value is None:
        return None
    data = encode(str(value) if isinstance(value, SupportsIndex) else os.fspath(value))
    if b"\0" in data:
        raise ValueError("embedded null character")
    return data


def strings(values: Iterable[FilePath]) -> Any:
    """An array of C strings that ends with NULL."""
    if isinstance(values, str):
        raise TypeError("expected a list of paths, not a string")
    items = [string(value) for value in values]
    return (ctypes.c_char_p * (len(items) + 1))(*items)


def flags(*chosen: object) -> int:
    """Bit N is set if argument N is true, for flags that irdb.h numbers 1, 2, 4 and so on."""
    return sum(1 << bit for bit, is_set in enumerate(chosen) if is_set)


def to_value(value: object) -> c.Value:
    if value is None:
        return c.Value(NULL)
    if isinstance(value, numbers.Integral):
        if not -2**63 <= int(value) < 2**63:
            raise OverflowError(f"{value} does not fit SQLite's 64-bit integers")
        return c.Value(INTEGER, integer=int(value))
    if isinstance(value, numbers.Real):
        return c.Value(REAL, real=float(value))
    if not isinstance(value, (str, bytes)):
        raise TypeError(f"a parameter is a number, str, bytes or None, not {type(value).__name__}")
    data = encode(value) if isinstance(value, str) else value
    return c.Value(TEXT if isinstance(value, str) else BLOB, length=len(data),
                   bytes=ctypes.create_string_buffer(data))


def from_value(value: c.Value, max_bytes: int) -> Any:
    kind = value.type
    if kind in (TEXT, BLOB):
        data = ctypes.string_at(value.bytes, min(value.length, max_bytes))
        return decode(data) if kind == TEXT else data
    return value.integer if kind == INTEGER else value.real if kind == REAL else None


def parameter_list(parameters: Parameters) -> Any:
    """A sequence gives ?1, ?2 and so on, and a mapping :name."""
    if isinstance(parameters, (str, bytes)):
        raise TypeError("parameters are a list or a dict, not a string")
    named = (parameters if isinstance(parameters, Mapping)
             else {str(number): value for number, value in enumerate(parameters, 1)})
    items = [c.Parameter(string(name), to_value(value)) for name, value in named.items()]
    return (c.Parameter * (len(items) + 1))(*items)


def param_text(value: object) -> str:
    """The value of a script's param, as it is typed after -p."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def tuning_params(params: Mapping[str, Iterable[object]]) -> Any:
    """The values to try for each param. A str has commas between them already."""
    items = [c.TuningParam(string(name), string(values if isinstance(values, str)
                                                else ",".join(map(param_text, values))))
             for name, values in params.items()]
    return (c.TuningParam * (len(items) + 1))(*items)


def from_diagnostic(given: c.Diagnostic) -> Diagnostic:
    return Diagnostic(SEVERITIES[given.severity], decode(given.message),
                      decode(given.file) if given.file else None, given.line or None,
                      given.column or None,
                      decode(given.source_line) if given.source_line else None)
