"""The questions that take profiles or paths. A path is read only as far as the question needs."""

from __future__ import annotations

import os
from collections.abc import Iterable
from ctypes import c_char_p, c_void_p
from typing import Any, Union

from . import _native, _profile, _query
from ._errors import ArgumentError
from ._loader import encode
from ._profile import Profile
from ._query import Names, Path, Paths
from ._table import Table, ask

Job = Union[Profile, Paths]
Matches = _query.Definitions


def _opened(job: Job) -> Profile:
    return job if isinstance(job, Profile) else _profile.open(job, lazy=True)


def check(job: Job, **options: Any) -> Table:
    """`Profile.check` of a profile or a path."""
    return _opened(job).check(**options)


def report(job: Job, **options: Any) -> Table:
    """`Profile.report` of a profile or a path."""
    return _opened(job).report(**options)


def mpi(job: Job, **options: Any) -> Table:
    """`Profile.mpi` of a profile or a path."""
    return _opened(job).mpi(**options)


def top(job: Job, **options: Any) -> Table:
    """`Profile.top` of a profile or a path."""
    return _opened(job).top(**options)


def calls(job: Job, **options: Any) -> Table:
    """`Profile.calls` of a profile or a path."""
    return _opened(job).calls(**options)


def loops(
    job: Job | None = None,
    *,
    listing: Paths,
    source: Paths | None = None,
    compiler: str | None = None,
    language: str | None = None,
    rules: Paths | None = None,
) -> Table:
    """`Profile.loops` of a profile or a path; without one, every loop in the listings."""
    if job is not None:
        return _opened(job).loops(
            listing=listing, source=source, compiler=compiler, language=language, rules=rules
        )
    return ask(
        "loops", None, _query.with_build(_query.build(rules=rules), listing, source, compiler, language)
    )


def _comparing(region: Names | None, match: Matches | None, rules: Paths | None) -> _native.Handle:
    query = _query.build(region, rules=rules)
    for pair in _query.definitions(match):
        _native.call("query_add_match", query, encode(pair))
    return query


def diff(
    base: Job,
    new: Job | None = None,
    *,
    region: Names | None = None,
    match: Matches | None = None,
    by: str = "procedure",
    fold: bool = False,
    fail_on_slowdown: float | None = None,
    rules: Paths | None = None,
) -> Table:
    """What changed from one job to another or, with one job, between the regions that `match` pairs.

    `match` pairs renamed regions, as {"old": "new"} or "old=new". `by` and `fold` are as in `top`. With
    `fail_on_slowdown`, a percentage, the attribute "gate" is "passed", "tripped" or "incomplete".
    """
    query = _comparing(region, match, rules)
    _native.C["query_set_by"](query, _query.choose("by", by, _native.BY))
    _native.C["query_set_fold"](query, bool(fold))
    if fail_on_slowdown is not None:
        if not fail_on_slowdown >= 0:
            raise ArgumentError(f"fail_on_slowdown takes a percentage from 0, not {fail_on_slowdown!r}")
        _native.C["query_set_slowdown"](query, fail_on_slowdown)
    if new is None and not match:
        raise ArgumentError("give two jobs, or one and two of its regions as `match`")
    first = _opened(base)
    return ask("diff", first._handle, (first if new is None else _opened(new))._handle, query)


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
