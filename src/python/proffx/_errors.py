"""The exceptions, one for each status of the library, and its warnings."""

from __future__ import annotations

import inspect
import warnings


class Error(Exception):
    """The base of this package's exceptions."""


class FileError(Error, OSError):
    """A file cannot be read."""


class InputError(Error, ValueError):
    """A file is damaged, or files do not belong together."""


class NoProfileError(InputError):
    """The folder holds no profiler output."""


class LimitError(InputError):
    """The input is past one of the library's limits."""


class QueryError(Error, LookupError):
    """An unknown name, region or id, or a bad formula."""


class LackingError(QueryError):
    """The name is known, but these files do not hold what it needs."""


class ArgumentError(Error, ValueError):
    """An argument that no profile could make right."""


class ProfileWarning(UserWarning):
    """Something to know before trusting an answer."""


BY_STATUS: dict[int, type[Exception]] = {
    1: FileError,
    2: InputError,
    3: QueryError,
    4: ArgumentError,
    5: MemoryError,
    6: LimitError,
    7: NoProfileError,
    8: LackingError,
}


def warn(message: str) -> None:
    """Warns at the first line outside this package, however deep the call."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, ProfileWarning, stacklevel=level)
