"""Opening a profile, and the questions about one."""

from __future__ import annotations

import builtins
import os
from ctypes import c_char_p
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Callable

from . import _native, _query
from ._errors import ArgumentError, QueryError, warn
from ._loader import encode
from ._native import C, Handle, call, create
from ._query import Definitions, Ids, Names, Path, Paths
from ._table import Table, ask, ask_quietly

_MOST = 2**31 - 1  # fits every integer argument


class Profile:
    """The files of one job, from `proffx.open`. Many threads may ask it at once.

    Each counter and metric is also a method and a key, so that Tab completes them: `profile.ipc(level="P")`
    is `profile.get("ipc", level="P")`, and `profile["ipc"]` is `profile.get("ipc")`.
    """

    def __init__(self, handle: Handle, paths: builtins.list[str]) -> None:
        self._handle, self._paths = handle, paths

    @cached_property
    def _info(self) -> Table:
        return ask_quietly("info", self._handle)

    def _available(self, what: str) -> builtins.list[str]:
        rows = ask_quietly("list", self._handle, encode(what), None).rows()
        return [row["name"] for row in rows if row["available"] == "yes"]

    @property
    def labels(self) -> builtins.list[str]:
        """The names of the regions."""
        return list(self._info.attributes["labels"])

    @property
    def num_procs(self) -> Any:
        """The number of processes, or None if the files do not say."""
        return self._info.attributes["num_procs"]

    @property
    def num_threads(self) -> Any:
        """The number of threads of the widest process, or None if the files do not say."""
        return self._info.attributes["num_threads"]

    @property
    def counters(self) -> builtins.list[str]:
        """The counters that these files hold."""
        return self._available("counters")

    @property
    def metrics(self) -> builtins.list[str]:
        """The metrics that these files allow."""
        return self._available("metrics")

    def get(
        self,
        *names: Names,
        region: Names | None = None,
        process: Ids | None = None,
        thread: Ids | None = None,
        level: str | None = None,
        timebase: str = "auto",
        unit: str = "percent",
        define: Definitions | None = None,
    ) -> Table:
        """Counters and metrics: the key columns, then a column for each name as it was typed.

        region: a label, "label:number" or a glob, or several of them.
        process, thread: an id, a range, a list, or a string like "0,2,8-11" (both ends included).
        level: "application", "process", "thread" (or their initials), "cmg" or "node". By default, the
            finest at which ids are selected.
        timebase: counters are timed by their "own" run, the "first" or the "median". "auto" is "own", but
            "median" for a region with a disturbed run, as in a report.
        unit: "percent", "sec" or "cycle", for the wait_* and commit_* metrics.
        define: new metrics, as {"name": "formula"} or "name=formula". Without names, they are the answer.
        """
        formulas = _query.definitions(define)
        wanted = [name for group in names for name in _query.strings(group)]
        if not names:
            wanted = [formula.partition("=")[0] for formula in formulas]
        query = _query.build(region, process, thread, level, timebase, unit, formulas)
        return ask("get", self._handle, b",".join(map(encode, wanted)), query)

    def export(
        self,
        *,
        region: Names | None = None,
        process: Ids | None = None,
        thread: Ids | None = None,
        level: str | None = None,
        timebase: str = "auto",
        unit: str = "percent",
        define: Definitions | None = None,
    ) -> Table:
        """Every counter and metric that the files allow; by thread unless the arguments say otherwise."""
        query = _query.build(region, process, thread, level, timebase, unit, define)
        return ask("export", self._handle, query)

    def info(self) -> Table:
        """The CPU, the size of the job, its runs and its labels; as values in `.attributes`."""
        return ask("info", self._handle)

    def list(self, what: str) -> Table:
        """The "counters", "metrics" or "regions", and which runs the unavailable ones need."""
        return ask("list", self._handle, encode(what), None)

    def explain(self, name: str) -> Table:
        """A name's meaning, formula, unit, source and runs."""
        return ask("explain", self._handle, encode(name), None)

    def plan(
        self,
        *names: Names,
        report: bool = False,
        fipp: bool = False,
        have: bool = False,
        script: str | None = None,
        tool: str | None = None,
        rules: Paths | None = None,
    ) -> Table:
        """The fewest standard runs that give these names. `.render()` is the script.

        report: the runs that a report needs. It is the default without names or `fipp`.
        fipp: the sampling run.
        have: leave out the runs that this profile has.
        script: "pjm" for a whole Fugaku job script.
        tool: whose commands the script has: "fapp", "record" or "perf". The default is this profile's.
        """
        if names and report:
            raise ArgumentError("give either names or report=True")
        wanted = b",".join(encode(name) for group in names for name in _query.strings(group))
        subject = wanted if names or (fipp and not report) else None
        flags = (_native.PLAN_HAVE if have else 0) | (_native.PLAN_FIPP if fipp else 0)
        query = _query.build(rules=rules)
        if tool is not None:
            _native.call("query_set_tool", query, encode(tool))
        return ask(
            "plan_job", self._handle, subject, query, None if script is None else encode(script), flags
        )

    def check(self, *, region: Names | None = None) -> Table:
        """Findings on whether the numbers can be trusted."""
        return ask("check", self._handle, _query.build(region))

    def report(
        self,
        *,
        region: Names | None = None,
        process: Ids | None = None,
        thread: Ids | None = None,
        full: bool = False,
        compiler: str | None = None,
        language: str | None = None,
        listing: Paths | None = None,
        source: Paths | None = None,
        rules: Paths | None = None,
    ) -> Table:
        """A row per region, costliest first, with evidence and advice in `.parts`.

        `full` adds every metric. `compiler` and `language`, as in `loops`, pick the options in its text.
        `process` and `thread` choose the single threads that the page shows, and add the part "threads".
        With `listing` and `source`, as in `loops`, the advice quotes the compiler.
        `rules` are JSON files of further causes and techniques.
        """
        query = _query.with_build(
            _query.build(region, process, thread, rules=rules), listing, source, compiler, language
        )
        return ask("report", self._handle, query, _native.DETAILS | (_native.FULL if full else 0))

    def loops(
        self,
        *,
        listing: Paths,
        source: Paths | None = None,
        compiler: str | None = None,
        language: str | None = None,
        rules: Paths | None = None,
    ) -> Table:
        """The hot loops of fipp or perf, with what the compiler did to them and why.

        `listing` names listings, a build's output, or folders of them; `source`, folders of source files.
        `compiler` ("fujitsu", "gcc" or "llvm") and `language` ("fortran", "c" or "clang") override what
        they show.
        """
        return ask(
            "loops",
            self._handle,
            _query.with_build(_query.build(rules=rules), listing, source, compiler, language),
        )

    def mpi(
        self, *, region: Names | None = None, process: Ids | None = None, level: str | None = None
    ) -> Table:
        """A row for each region and MPI function; with `process` or level "process", for each process."""
        return ask("mpi", self._handle, _query.build(region, process, None, level))

    def top(
        self,
        *,
        by: str = "procedure",
        limit: int | None = None,
        region: Names | None = None,
        process: Ids | None = None,
        thread: Ids | None = None,
        level: str | None = None,
        all: bool = False,
        fold: bool = False,
    ) -> Table:
        """The sampled costs of fipp or perf, by "procedure", "loop" or "line".

        `all` uses the call graph to go past the printed rows. `fold` counts outlined OpenMP regions
        as their procedure.
        """
        query = _query.build(region, process, thread, level)
        most = 0 if limit is None else min(_query.whole("limit", limit, 1), _MOST)
        flags = (_native.ALL if all else 0) | (_native.FOLD_OUTLINED if fold else 0)
        return ask("top", self._handle, query, _query.choose("by", by, _native.BY), most, flags)

    def calls(
        self,
        *,
        threshold: float = 0,
        process: Ids | None = None,
        thread: Ids | None = None,
        fold: bool = False,
    ) -> Table:
        """The call tree of fipp or perf, without the branches below `threshold` percent of the whole.

        The metric of this name is `get("calls")`.
        """
        if not 0 <= threshold <= 100:
            raise ArgumentError(f"threshold cannot be {threshold}; give a percentage from 0 to 100")
        query, flags = _query.build(None, process, thread), _native.FOLD_OUTLINED if fold else 0
        return ask("calls", self._handle, query, float(threshold), flags)

    def _describe(self, name: str) -> dict[str, Any]:
        """The row of `explain`, for attribute look-up."""
        try:
            return ask_quietly("explain", self._handle, encode(name), None).rows()[0]
        except QueryError as cause:
            raise AttributeError(str(cause)) from None

    def _method(self, name: str) -> Callable[..., Table]:
        if name.startswith("_"):
            raise AttributeError(name)
        method = partial(self.get, name)
        method.__doc__ = self._describe(name)["description"]
        return method

    if not TYPE_CHECKING:  # a type checker should still catch a misspelt method
        __getattr__ = _method

    def __getitem__(self, names: Names) -> Table:
        return self.get(names)

    def _ipython_key_completions_(self) -> builtins.list[str]:
        return self.counters + self.metrics

    def __dir__(self) -> builtins.list[str]:
        return sorted({*super().__dir__(), *filter(str.isidentifier, self.counters + self.metrics)})

    def __repr__(self) -> str:
        return f"<proffx.Profile of {', '.join(map(repr, self._paths)) or 'the default folder'}>"

    def _repr_html_(self) -> str | None:
        return self._info._repr_html_()


def _options(
    cpu: Path | None, metrics: Paths | None, jobs: int | None, encoding: str | None = None
) -> Handle:
    options = Handle(C["options_new"](), "options_free")
    if cpu is not None:
        call("options_set_cpu", options, _query.encode_path(*_query.paths([cpu])))
    for path in [] if metrics is None else _query.paths(metrics):
        call("options_add_metrics", options, _query.encode_path(path))
    if encoding is not None:
        call("options_set_encoding", options, encode(encoding))
    if jobs is not None:
        C["options_set_jobs"](options, min(_query.whole("jobs", jobs, 1), _MOST))
    return options


def open(
    path: Paths | None = None,
    *,
    lazy: bool = False,
    cpu: Path | None = None,
    metrics: Paths | None = None,
    jobs: int | None = None,
    encoding: str | None = None,
) -> Profile:
    """Reads and verifies a folder, a file or several files. After that, they may change or go.

    path: by default $PROFFX_DATA, else the current folder, else ./data.
    lazy: for huge jobs. Each question reads only what it needs, so the files must stay as they are.
    cpu: names the chip ("k", "fx10", "a64fx", ...) instead of inferring it, or a JSON file that describes it.
    metrics: JSON files of further metrics.
    jobs: threads to read with; by default one per core, at most 8.
    encoding: of the JSON files, as iconv names it; by default UTF-8, or what a byte-order mark says.
    """
    paths = [] if path is None else _query.paths(path)
    if path is not None and not paths:
        raise ArgumentError("the list of paths is empty")
    if lazy:  # the working folder may change before the files are read
        paths = [name if name in ("", "-") else os.path.join(os.getcwd(), name) for name in paths]
    array = (c_char_p * len(paths))(*map(_query.encode_path, paths))
    options = _options(cpu, metrics, jobs, encoding)
    profile = Profile(create("profile_open_paths", array, len(paths), options, free="profile_free"), paths)
    if not lazy:
        call("profile_load", profile._handle)
        for message in profile._info.warnings:
            warn(message)
    return profile
