"""The prototypes and constants of proffx.h, and who owns what the library returns."""

from __future__ import annotations

import ctypes
import weakref
from ctypes import POINTER, byref, c_char, c_char_p, c_double, c_int, c_size_t, c_uint, c_void_p
from typing import Any, Callable, NoReturn

from . import _loader
from ._errors import BY_STATUS, Error


class ErrorRecord(ctypes.Structure):
    _fields_ = (("code", c_int), ("message", c_char * 1024))


STATUS = c_int
ERROR = POINTER(ErrorRecord)
HANDLES = POINTER(c_void_p)
STRINGS = POINTER(c_char_p)

LEVELS = {"application": 1, "process": 2, "thread": 3, "cmg": 4, "node": 5}
TIMEBASES = {"own": 0, "first": 1, "median": 2, "auto": 3}
UNITS = {"percent": 0, "sec": 1, "cycle": 2}
BY = {"procedure": 0, "loop": 1, "line": 2}
CHARTS = {"accounting": 0, "roofline": 1, "mix": 2, "balance": 3, "compare": 4}
FORMATS = {"table": 0, "csv": 2, "json": 3, "html": 4, "folded": 5, "svg": 6, "markdown": 7}
PLAN_HAVE, PLAN_FIPP = 1, 2
FULL, WEAK, ALL, FOLD_OUTLINED = 1, 2, 4, 8
DETAILS = 0x80
COMPILERS = {name: name.encode() for name in ("fujitsu", "gcc", "llvm")}
LANGUAGES = {name: name.encode() for name in ("fortran", "c", "clang")}
COMPARE_KEEP_GOING, COMPARE_REVERSE = 1, 2
ENDING_FREE = 0
U64, I64, F64, STRING = 1, 2, 3, 4

# Each name follows "proffx_".
PROTOTYPES: dict[str, tuple[Any, list[Any]]] = {
    "version": (c_char_p, []),
    "options_new": (c_void_p, []),
    "options_free": (None, [c_void_p]),
    "options_set_jobs": (None, [c_void_p, c_uint]),
    "options_set_cpu": (STATUS, [c_void_p, c_char_p, ERROR]),
    "options_add_metrics": (STATUS, [c_void_p, c_char_p, ERROR]),
    "options_set_encoding": (STATUS, [c_void_p, c_char_p, ERROR]),
    "profile_open_paths": (STATUS, [STRINGS, c_size_t, c_void_p, HANDLES, ERROR]),
    "profile_load": (STATUS, [c_void_p, ERROR]),
    "profile_free": (None, [c_void_p]),
    "query_new": (c_void_p, []),
    "query_free": (None, [c_void_p]),
    "query_set_level": (None, [c_void_p, c_int]),
    "query_set_timebase": (None, [c_void_p, c_int]),
    "query_set_unit": (None, [c_void_p, c_int]),
    "query_add_processes": (STATUS, [c_void_p, c_char_p, ERROR]),
    "query_add_threads": (STATUS, [c_void_p, c_char_p, ERROR]),
    "query_add_region": (STATUS, [c_void_p, c_char_p, ERROR]),
    "query_add_match": (STATUS, [c_void_p, c_char_p, ERROR]),
    "cpu_name": (c_char_p, [c_size_t]),
    "query_add_rules": (STATUS, [c_void_p, c_char_p, ERROR]),
    "query_set_tool": (STATUS, [c_void_p, c_char_p, ERROR]),
    "query_set_compiler": (STATUS, [c_void_p, c_char_p, ERROR]),
    "query_set_language": (STATUS, [c_void_p, c_char_p, ERROR]),
    "query_add_listing": (STATUS, [c_void_p, c_char_p, ERROR]),
    "query_add_source": (STATUS, [c_void_p, c_char_p, ERROR]),
    "query_set_by": (None, [c_void_p, c_int]),
    "query_set_fold": (None, [c_void_p, c_int]),
    "query_set_slowdown": (None, [c_void_p, c_double]),
    "query_add_columns": (STATUS, [c_void_p, c_char_p, ERROR]),
    "query_set_parameters": (STATUS, [c_void_p, c_char_p, ERROR]),
    "query_set_encoding": (STATUS, [c_void_p, c_char_p, ERROR]),
    "query_add_groups": (STATUS, [c_void_p, c_char_p, ERROR]),
    "query_add_label": (STATUS, [c_void_p, c_char_p, ERROR]),
    "query_set_limit": (None, [c_void_p, c_size_t]),
    "query_set_title": (STATUS, [c_void_p, c_char_p, ERROR]),
    "query_set_axis": (STATUS, [c_void_p, c_int, c_char_p, ERROR]),
    "query_set_range": (STATUS, [c_void_p, c_int, c_double, c_double, ERROR]),
    "query_set_sort": (STATUS, [c_void_p, c_char_p, ERROR]),
    "query_define": (STATUS, [c_void_p, c_char_p, ERROR]),
    "get": (STATUS, [c_void_p, c_char_p, c_void_p, HANDLES, ERROR]),
    "export": (STATUS, [c_void_p, c_void_p, HANDLES, ERROR]),
    "summarize": (STATUS, [c_void_p, HANDLES, ERROR]),
    "info": (STATUS, [c_void_p, HANDLES, ERROR]),
    "list": (STATUS, [c_void_p, c_char_p, c_void_p, HANDLES, ERROR]),
    "explain": (STATUS, [c_void_p, c_char_p, c_void_p, HANDLES, ERROR]),
    "plan_job": (STATUS, [c_void_p, c_char_p, c_void_p, c_char_p, c_uint, HANDLES, ERROR]),
    "ending_of": (c_int, [c_char_p]),
    "check_output": (STATUS, [c_char_p, STRINGS, c_size_t, c_void_p, c_void_p, ERROR]),
    "records": (STATUS, [c_char_p, c_char_p, HANDLES, ERROR]),
    "check": (STATUS, [c_void_p, c_void_p, HANDLES, ERROR]),
    "report": (STATUS, [c_void_p, c_void_p, c_uint, HANDLES, ERROR]),
    "diff": (STATUS, [c_void_p, c_void_p, c_void_p, HANDLES, ERROR]),
    "scale_paths": (STATUS, [STRINGS, c_size_t, c_void_p, c_void_p, c_uint, HANDLES, ERROR]),
    "scale": (STATUS, [HANDLES, c_size_t, c_void_p, c_uint, HANDLES, ERROR]),
    "mpi": (STATUS, [c_void_p, c_void_p, HANDLES, ERROR]),
    "top": (STATUS, [c_void_p, c_void_p, c_int, c_size_t, c_uint, HANDLES, ERROR]),
    "calls": (STATUS, [c_void_p, c_void_p, c_double, c_uint, HANDLES, ERROR]),
    "loops": (STATUS, [c_void_p, c_void_p, HANDLES, ERROR]),
    "compare_list": (STATUS, [STRINGS, c_size_t, c_void_p, HANDLES, ERROR]),
    "compare_digest": (STATUS, [c_char_p, c_char_p, c_void_p, c_void_p, c_uint, HANDLES, ERROR]),
    "compare_join": (STATUS, [c_void_p, HANDLES, c_size_t, c_void_p, c_uint, HANDLES, ERROR]),
    "plot_profiles": (STATUS, [c_int, HANDLES, STRINGS, c_size_t, c_void_p, HANDLES, ERROR]),
    "plot": (STATUS, [c_int, STRINGS, c_size_t, c_void_p, c_void_p, HANDLES, ERROR]),
    "table_pack": (STATUS, [c_void_p, STRINGS, POINTER(c_size_t), ERROR]),
    "table_unpack": (STATUS, [c_char_p, c_size_t, HANDLES, ERROR]),
    "table_free": (None, [c_void_p]),
    "table_kind": (c_char_p, [c_void_p]),
    "table_row_count": (c_size_t, [c_void_p]),
    "table_column_count": (c_size_t, [c_void_p]),
    "table_key_count": (c_size_t, [c_void_p]),
    "table_column_name": (c_char_p, [c_void_p, c_size_t]),
    "table_column_unit": (c_char_p, [c_void_p, c_size_t]),
    "table_column_type": (c_int, [c_void_p, c_size_t]),
    "table_u64": (c_void_p, [c_void_p, c_size_t]),
    "table_i64": (c_void_p, [c_void_p, c_size_t]),
    "table_f64": (c_void_p, [c_void_p, c_size_t]),
    "table_codes": (c_void_p, [c_void_p, c_size_t]),
    "table_dictionary_size": (c_size_t, [c_void_p, c_size_t]),
    "table_dictionary_entry": (c_char_p, [c_void_p, c_size_t, c_size_t]),
    "table_missing": (c_void_p, [c_void_p, c_size_t]),
    "table_missing_reason": (c_char_p, [c_void_p, c_size_t, c_size_t]),
    "table_warning_count": (c_size_t, [c_void_p]),
    "table_warning": (c_char_p, [c_void_p, c_size_t]),
    "table_warning_name": (c_char_p, [c_void_p, c_size_t]),
    "table_attribute_count": (c_size_t, [c_void_p]),
    "table_attribute_name": (c_char_p, [c_void_p, c_size_t]),
    "table_attribute_json": (c_char_p, [c_void_p, c_size_t]),
    "table_part_count": (c_size_t, [c_void_p]),
    "table_part": (c_void_p, [c_void_p, c_size_t]),
    "table_render": (STATUS, [c_void_p, c_int, STRINGS, ERROR]),
    "string_free": (None, [c_char_p]),
}

# CDLL releases the interpreter lock during a call, so other threads run while files are read.
_library = _loader.load("libproffx.so.0", ctypes.CDLL)


def _bind(name: str) -> Callable[..., Any]:
    function = _library[f"proffx_{name}"]
    function.restype, function.argtypes = PROTOTYPES[name]
    return function


C = {name: _bind(name) for name in PROTOTYPES}


def decode(text: bytes) -> str:
    return text.decode("utf-8", "backslashreplace")


__version__ = decode(C["version"]())


class Handle:
    """An object of the library, freed when the last reference goes. ctypes passes it as its address."""

    def __init__(self, address: int | None, free: str | None = None, owner: Handle | None = None) -> None:
        if not address:
            raise MemoryError
        self._as_parameter_ = c_void_p(address)
        self._owner = owner
        if free:
            # Not at exit: other exit handlers and daemon threads may still read its columns.
            weakref.finalize(self, C[free], address).atexit = False

    def __reduce__(self) -> NoReturn:
        raise TypeError("a profile cannot be pickled; pass its path, or a table")


def call(name: str, *arguments: object) -> None:
    """Calls a fallible function, and raises its error."""
    error = ErrorRecord()
    status = C[name](*arguments, byref(error))
    if status:
        raise BY_STATUS.get(status, Error)(decode(error.message))


def create(name: str, *arguments: object, free: str) -> Handle:
    """Calls a fallible function that makes an object."""
    made = c_void_p()
    call(name, *arguments, byref(made))
    return Handle(made.value, free)
