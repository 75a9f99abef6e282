"""Answers from the output of Fujitsu's profilers, fapp and fipp, as NumPy arrays, frames and reports.

profile = proffx.open("./data")
profile.get("L2_miss_dm", process=1, thread=range(8))["L2_miss_dm"]
"""

import importlib
from typing import TYPE_CHECKING

from ._errors import (
    ArgumentError,
    Error,
    FileError,
    InputError,
    LackingError,
    LimitError,
    NoProfileError,
    ProfileWarning,
    QueryError,
)

__all__ = [
    "ArgumentError",
    "Error",
    "FileError",
    "InputError",
    "LackingError",
    "LimitError",
    "NoProfileError",
    "Profile",
    "ProfileWarning",
    "QueryError",
    "Table",
    "calls",
    "check",
    "compare",
    "diff",
    "loops",
    "mpi",
    "plot",
    "records",
    "report",
    "scale",
    "top",
]

if TYPE_CHECKING:
    from ._analyses import calls, check, diff, loops, mpi, records, report, scale, top
    from ._compare import compare
    from ._native import __version__ as __version__
    from ._plot import plot
    from ._profile import Profile
    from ._profile import open as open  # not in __all__: a star import must not hide the built-in
    from ._table import Table
else:
    # Loaded on first use, so that a program that only marks regions loads neither NumPy nor libproffx.
    _HOMES = {
        **dict.fromkeys(
            ["calls", "check", "diff", "loops", "mpi", "records", "report", "scale", "top"], "._analyses"
        ),
        "compare": "._compare",
        "plot": "._plot",
        "Profile": "._profile",
        "open": "._profile",
        "Table": "._table",
        "__version__": "._native",
    }
    _MODULES = ("compat", "mark")

    def __getattr__(name):
        if name in _MODULES:
            return importlib.import_module(f".{name}", __name__)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_HOMES[name], __name__), name)

    def __dir__():
        return sorted({*__all__, *_HOMES, *_MODULES})
