"""The questions that take profiles or paths. A path is read only as far as the question needs."""

from __future__ import annotations

import os
from collections.abc import Iterable
from ctypes import c_char_p, c_void_p
from typing import Any, Union

from . import _native, _profile, _query
from ._loader import encode
from ._profile import Profile
from ._query import Names, Path, Paths
from ._table import Table, ask

Job = Union[Profile, Paths]


def _opened(job: Job) -> Profile:
    return job if isinstance(job, Profile) else _profile.open(job, lazy=True)


def check(job: Job, **options: Any) -> Table:
    """`Profile.check` of a profile or a path."""
    return _opened(job).check(**options)


def report(job: Job, **options: Any) -> Table:
    """`Profile.report` of a profile or a path."""
    return _opened(job).report(**options)


def top(job: Job, **options: Any) -> Table:
    """`Profile.top` of a profile or a path."""
    return _opened(job).top(**options)


def calls(job: Job, **options: Any) -> Table:
    """`Profile.calls` of a profile or a path."""
    return _opened(job).calls(**options)


def diff(base: Job, new: Job, *, region: Names | None = None) -> Table:
    """What changed from one job to another."""
    return ask("diff", _opened(base)._handle, _opened(new)._handle, _query.build(region))


def scale(*jobs: Job | Iterable[Job], region: Names | None = None, weak: bool = False) -> Table:
    """Speed-up and efficiency over two or more jobs, given one by one or as one list, in any order.

    `weak` says that the work per process is fixed. Given a path each, only one job is open at a time.
    """
    one_list = len(jobs) == 1 and not isinstance(jobs[0], (Profile, str, bytes, os.PathLike))
    several: Any = jobs[0] if one_list else jobs
    given, query, flags = list(several), _query.build(region), _native.WEAK if weak else 0
    if all(isinstance(job, (str, bytes, os.PathLike)) for job in given):
        paths = (c_char_p * len(given))(*map(_query.encode_path, _query.paths(given)))
        return ask("scale_paths", paths, len(given), None, query, flags)
    profiles = [_opened(job) for job in given]
    array = (c_void_p * len(profiles))(*(profile._handle._as_parameter_ for profile in profiles))
    return ask("scale", array, len(profiles), query, flags)


def records(path: Path, type: str | None = None) -> Table:
    """The records of one type in a self-describing CSV file; without a type, the types that it holds."""
    (name,) = _query.paths([path])
    return ask("records", _query.encode_path(name), None if type is None else encode(type))
