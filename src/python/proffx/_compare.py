"""Many profiles as one table. Workers digest a profile each, and the library joins the digests."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from ctypes import c_char_p, c_void_p
from dataclasses import dataclass
from typing import Callable

from . import _native, _profile, _query
from ._loader import encode
from ._query import Definitions, Names, Path, Paths
from ._table import Table, ask, ask_quietly

Progress = Callable[[int, int], object]

_MOST_THREADS = 8  # as in the library: login nodes are shared


@dataclass(frozen=True)
class _Reader:
    """What a worker needs besides a path and its task. It pickles, and so do its answers."""

    define: list[str]
    timebase: str
    unit: str
    cpu: str | None
    metrics: list[str]
    jobs: int
    encoding: str | None
    flags: int
    rules: list[str]

    def __call__(self, path: str, task: str) -> Table:
        query = _query.build(timebase=self.timebase, unit=self.unit, define=self.define, rules=self.rules)
        options = _profile._options(self.cpu, self.metrics, self.jobs, self.encoding)
        return ask_quietly(
            "compare_digest", _query.encode_path(path), encode(task), options, query, self.flags
        )


class _Counter:
    """Shows progress on a terminal or in a notebook, once a second has passed."""

    def __init__(self) -> None:
        self._due, self._shown = time.monotonic() + 1, False

    def __call__(self, done: int, total: int) -> None:
        watched = sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)
        if watched and (self._shown if done == total else time.monotonic() > self._due):
            self._due, self._shown = time.monotonic() + 0.2, True
            print(
                f"\rproffx: read {done} of {total} profiles",
                end="\n" * (done == total),
                file=sys.stderr,
                flush=True,
            )


def _anywhere(files: Paths | None) -> list[str]:
    """A worker elsewhere has its own working folder."""
    return [os.path.abspath(name) for name in _query.paths([] if files is None else files)]


def _digests(
    executor: Executor, read: _Reader, work: Iterable[tuple[str, str]], progress: Progress
) -> list[Table]:
    futures: list[Future[Table]] = []
    digests: list[Table] = []
    try:
        futures.extend(executor.submit(read, path, task) for path, task in work)
        for future in futures:
            digests.append(future.result())
            progress(len(digests), len(futures))
    finally:
        for future in futures[len(digests) :]:
            future.cancel()
    return digests


def compare(
    *paths: Paths,
    params: Path | None = None,
    region: Names | None = None,
    match: Definitions | None = None,
    columns: Names | None = None,
    define: Definitions | None = None,
    sort: str | None = None,
    reverse: bool = False,
    limit: int | None = None,
    group_by: Names | None = None,
    labels: Iterable[str] = (),
    keep_going: bool = False,
    timebase: str = "auto",
    unit: str = "percent",
    cpu: Path | None = None,
    metrics: Paths | None = None,
    rules: Paths | None = None,
    jobs: int | None = None,
    encoding: str | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Table:
    """A row for each profile and region. Give a path for each job, one by one or as one list.

    params: a CSV file with the column "profile", and one for each parameter.
    columns, define: more columns, as the names and formulas of `get`; a formula may use numeric parameters.
    sort: a column; best first if it is a metric that says which way is better, else ascending.
    limit: only the first rows of each region.
    group_by: columns; the table then has the count, median, least and most for each set of their values.
    labels: what to call the profiles, one for each.
    keep_going: a profile that cannot be read gives a row with "error" instead of an exception.
    encoding: of `params` and JSON files, as iconv names it; by default UTF-8, or by the byte-order mark.
    executor: any `concurrent.futures` executor whose workers have proffx and see the same files.
    jobs: threads to read with; with an executor, those of each worker (one by default).
    progress: called with the number of profiles read, and of all.
    """
    names = [name for given in paths for name in _query.paths(given)]
    query = _query.build(region, timebase=timebase, unit=unit, define=define, rules=rules)
    for pair in _query.definitions(match):
        _native.call("query_add_match", query, encode(pair))
    for name in [] if columns is None else _query.strings(columns):
        _native.call("query_add_columns", query, encode(name))
    for name in [] if group_by is None else _query.strings(group_by):
        _native.call("query_add_groups", query, encode(name))
    _query.describe_profiles(query, params, labels, encoding)
    _native.C["query_set_limit"](query, 0 if limit is None else _query.whole("limit", limit, 0))
    if sort is not None:
        _native.call("query_set_sort", query, encode(sort))
    array = (c_char_p * len(names))(*map(_query.encode_path, names))
    listing = ask_quietly("compare_list", array, len(names), query)

    flags = _native.COMPARE_KEEP_GOING * bool(keep_going) | _native.COMPARE_REVERSE * bool(reverse)
    cores = min(len(os.sched_getaffinity(0)), _MOST_THREADS) if executor is None else 1
    threads = cores if jobs is None else _query.whole("jobs", jobs, 1)
    chip = None if cpu is None else os.fspath(cpu)
    if chip and (os.sep in chip or chip.lower().endswith(".json")):
        (chip,) = _anywhere(chip)
    each = max(threads // len(names), 1) if executor is None else threads
    read = _Reader(
        _query.definitions(define),
        timebase,
        unit,
        chip,
        _anywhere(metrics),
        each,
        encoding,
        flags,
        _anywhere(rules),
    )
    work = zip(
        (name and os.path.join(os.getcwd(), name) for name in names), (task or "" for task in listing["task"])
    )
    with ExitStack() as stack:
        pool = stack.enter_context(ThreadPoolExecutor(threads)) if executor is None else executor
        digests = _digests(pool, read, work, progress or _Counter())
    handles = (c_void_p * len(digests))(*(digest._handle._as_parameter_ for digest in digests))
    return ask("compare_join", listing._handle, handles, len(digests), query, flags)
