"""irdb.h, as ctypes sees it. A test holds the two against each other."""

import ctypes
import os
from ctypes import (CFUNCTYPE, POINTER, Structure, c_bool, c_char, c_char_p, c_double, c_int,
                    c_int64, c_size_t, c_uint, c_void_p)
from functools import cache
from pathlib import Path
from typing import Any

Bytes = POINTER(c_char)
Strings = POINTER(c_char_p)


class Diagnostic(Structure):
    _fields_ = [("severity", c_int), ("file", c_char_p), ("line", c_int), ("column", c_int),
                ("message", c_char_p), ("source_line", c_char_p)]


class Value(Structure):
    _fields_ = [("type", c_int), ("integer", c_int64), ("real", c_double), ("bytes", Bytes),
                ("length", c_size_t)]


class Parameter(Structure):
    _fields_ = [("name", c_char_p), ("value", Value)]


class Tablegen(Structure):
    _fields_ = [("paths", Strings), ("includes", Strings), ("folder", c_char_p),
                ("program", c_char_p), ("replaces_built_in", c_int)]


class Pattern(Structure):
    _fields_ = [("text", c_char_p), ("where", c_char_p), ("parameters", POINTER(Parameter))]


class Command(Structure):
    _fields_ = [("text", c_char_p), ("timeout", c_double), ("jobs", c_int)]


class Question(Structure):
    _fields_ = [("sql", c_char_p), ("parameters", POINTER(Parameter)),
                ("command", POINTER(Command)), ("tries_all", c_bool)]


class ReduceState(Structure):
    _fields_ = [("text", Bytes), ("length", c_size_t), ("is_new", c_bool), ("ops", c_int64),
                ("input_ops", c_int64), ("runs", c_int64), ("stage", c_char_p)]


class TuningParam(Structure):
    _fields_ = [("name", c_char_p), ("values", c_char_p)]


class Tuning(Structure):
    _fields_ = [("script", c_char_p), ("command", Command), ("params", POINTER(TuningParam)),
                ("step", c_char_p), ("repeat", c_int), ("budget", c_int), ("starts_over", c_bool),
                ("progress", c_void_p), ("context", c_void_p)]


DiagnosticFn = CFUNCTYPE(None, c_void_p, POINTER(Diagnostic))
WriteFn = CFUNCTYPE(c_int, c_void_p, Bytes, c_size_t)
RowFn = CFUNCTYPE(c_int, c_void_p, c_int, Strings, POINTER(Value))
ReduceFn = CFUNCTYPE(c_int, c_void_p, POINTER(ReduceState))

FORMAT_TABLE = 0
FORMAT_JSON = 3

# The flags that don't count up from 1.
COMPARE_BY_LINE = 0x100
EXTRACT_DECLARE = 0x100
EXTRACT_REPRODUCER = 0x200

WRITE = (WriteFn, c_void_p)
ROWS = (RowFn, c_void_p)

# What each function takes after the connection.
FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "close": (),
    "interrupt": (),
    "open_at": (c_char_p, POINTER(c_void_p)),
    "set_unit": (c_char_p,),
    "set_tool": (c_char_p,),
    "set_function": (c_char_p,),
    "set_dialect_folders": (c_char_p,),
    "set_entry_point": (c_char_p,),
    "set_session": (c_char_p,),
    "set_fork": (c_char_p, c_char_p),
    "set_param": (c_char_p, c_char_p),
    "set_printer": WRITE,
    "import": (Strings, c_size_t, c_uint),
    "import_text": (c_char_p, c_char_p, c_size_t, c_uint),
    "import_pass_log": (c_char_p, c_char_p),
    "export": (c_char_p, c_uint, *WRITE),
    "check": (),
    "pass_with": (c_char_p, c_uint, *WRITE),
    "sql": (c_char_p, POINTER(Parameter), c_uint, *ROWS),
    "query_text": (c_char_p, *WRITE),
    "add_dialects": (POINTER(Tablegen), *WRITE),
    "list_dialects": (c_int, c_int, *WRITE),
    "show_dialect": (c_char_p, *WRITE),
    "reread_dialects": WRITE,
    "log_rows": (c_uint, *ROWS),
    "new_step_rows": ROWS,
    "session_rows": ROWS,
    "show_rows": (c_char_p, c_uint, *ROWS),
    "diff_rows": (c_char_p, c_char_p, c_uint, *ROWS),
    "blame_rows": (c_char_p, *ROWS),
    "handle_rows": (c_char_p, *ROWS),
    "show": (c_char_p, c_uint, *WRITE),
    "diff": (c_char_p, c_char_p, c_uint, *WRITE),
    "blame": (c_char_p, c_uint, *WRITE),
    "report_with_sources": (Strings, *WRITE),
    "undo_several": (c_int, *WRITE),
    "redo": WRITE,
    "restore": (c_char_p, *WRITE),
    "session_fork": (c_char_p, c_char_p, *WRITE),
    "session_switch": (c_char_p, *WRITE),
    "session_drop": (c_char_p, *WRITE),
    "add_ops": (c_char_p,),
    "add_library": (c_char_p,),
    "apply": (c_char_p, c_uint),
    "apply_text": (c_char_p, c_char_p, c_size_t, c_uint),
    "log_script": WRITE,
    "log_script_verified": WRITE,
    "grep": (POINTER(Pattern), c_uint, *ROWS),
    "grep_source": (POINTER(Pattern), c_uint, *WRITE),
    "rewrite": (POINTER(Pattern), c_int64, c_uint),
    "bisect": (POINTER(Question), *ROWS),
    "compare": (c_char_p, c_char_p, c_uint, c_int, *WRITE, POINTER(c_bool)),
    "extract": (c_char_p, c_char_p, c_uint, *WRITE),
    "reduce": (c_char_p, POINTER(Command), ReduceFn, c_void_p),
    "tune": (POINTER(Tuning), *ROWS),
}
RETURN_NOTHING = {"close", "interrupt", "set_printer"}


def load() -> ctypes.CDLL:
    path = os.environ.get("IRDB_LIBRARY") or str(Path(__file__).with_name("libirdb.abi3.so"))
    try:
        loaded = ctypes.CDLL(path)
    except OSError as error:
        raise ImportError(f"{error}; install irdb with pip, or set IRDB_LIBRARY to the path of "
                          "libirdb.so.0") from error
    loaded.irdb_version.restype = c_char_p
    loaded.irdb_open.argtypes = (c_char_p, c_uint, DiagnosticFn, c_void_p, POINTER(c_void_p))
    return loaded


library = load()


@cache
def function(name: str) -> Any:
    """irdb_NAME, with its types."""
    found = library[f"irdb_{name}"]
    found.argtypes = (c_void_p, *FUNCTIONS[name])
    found.restype = None if name in RETURN_NOTHING else c_int
    return found
