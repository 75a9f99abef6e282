"""pyproffx's interface over libproffx: `from proffx import compat as pfx` replaces `import pyproffx as pfx`.

Counters and metrics are methods of (level, pid, tid). The level is 'T', 'P' or 'A', or the full word. An id
is a number or a half-open range, (first, end) or [first, end]; left out, it means all. Results run process by
process.
"""

from __future__ import annotations

import os
from collections import Counter
from typing import Any, Callable, ClassVar

import numpy as np
from numpy.typing import NDArray

from . import _profile, _query
from ._errors import ArgumentError, QueryError, warn
from ._loader import encode
from ._profile import Profile
from ._query import Ids, Paths
from ._table import ask_quietly

__all__ = ["Cache", "ElapsedTime", "Performance", "get_range_labels", "load_pa", "program_info"]

_Method = Callable[..., NDArray[Any]]
_DEPTHS = {"application": 0, "process": 1, "thread": 2}
_UNITS = {"sec": "sec", "rate": "percent", "cycle": "cycle"}


def _regions(profile: Profile, label: str | None = None) -> list[tuple[str, int | None]]:
    rows = ask_quietly("list", profile._handle, encode("regions"), _query.build(label)).rows()
    return list(dict.fromkeys((row["region"], row.get("region_number")) for row in rows))


def _labels(profile: Profile) -> list[str]:
    """Each names one region: a label that has several numbers appears as label:number."""
    regions = _regions(profile)
    uses = Counter(name for name, _ in regions)
    spelt: dict[str, list[str]] = {label: [] for label in profile.labels}
    for name, number in regions:
        spelt.setdefault(name, []).append(name if uses[name] == 1 else f"{name}:{number}")
    return [label for labels in spelt.values() for label in labels]


def _info(profile: Profile) -> dict[str, Any]:
    return {"labels": _labels(profile), "num_procs": profile.num_procs, "num_threads": profile.num_threads}


class _Runs(dict[Any, Any]):
    """A `program_info`, which also gives the header of each run by its index, as pyproffx's list does."""

    def __init__(self, profile: Profile) -> None:
        super().__init__(_info(profile))
        job = profile._info.attributes
        kind = (job["clock_mhz"], job["program_type"], job["measured_range"])
        self._headers = [(job["profiler_version"], run["measured_time"], *kind) for run in job["runs"]]

    def __missing__(self, index: Any) -> tuple[Any, ...]:
        if not isinstance(index, (int, np.integer)):
            raise KeyError(index)
        return self._headers[index]


def _open(dir: Paths | None, fname: Paths | None) -> Profile:
    if dir is None or fname is None:
        path = fname if dir is None else dir
    elif isinstance(dir, (str, os.PathLike)) and isinstance(fname, (str, os.PathLike)):
        path = os.path.join(dir, fname)
    else:
        raise ArgumentError("dir and fname must be one path each when both are given")
    if path is None:
        raise TypeError("name a folder as dir, or a file as fname")
    return _profile.open(path, lazy=True)


def program_info(dir: Paths | None = None, fname: Paths | None = None) -> dict[str, Any]:
    """A dict of `labels`, `num_procs` and `num_threads`. Given both, `fname` is a file in `dir`."""
    return _info(_open(dir, fname))


def get_range_labels(dir: Paths | None = None, fname: Paths | None = None) -> list[str]:
    """The labels that `load_pa` takes. Given both, `fname` is a file in `dir`."""
    return _labels(_open(dir, fname))


def load_pa(dir: Paths, label: str) -> tuple[dict[str, Any], Counters]:
    """The job's `program_info` as `p`, and the counters of one region.

    p[0] is (version, date, MHz, program type, range) of the first run, p[1] of the second, and so on.
    """
    profile = _profile.open(dir)
    encode(label)
    regions = _regions(profile, label)
    if len(regions) != 1:
        choices = ", ".join(name if number is None else f"{name}:{number}" for name, number in regions)
        raise QueryError(f"{label!r} names {len(regions)} regions; choose one of {choices}")
    return _Runs(profile), Counters(profile, label)


def _ids(ids: Ids | None) -> Ids | None:
    if not isinstance(ids, tuple) and not (isinstance(ids, list) and len(ids) == 2):
        return ids
    if len(ids) != 2:
        raise ArgumentError(f"{ids!r} is not a range; write (first, end), or an array of ids")
    bounds: Any = ids
    return range(*bounds)


class Counters:
    """The counters of one region, each a method of (level, pid, tid). dir() lists them."""

    def __init__(self, profile: Profile, label: str) -> None:
        self._profile, self._label = profile, label
        self.num_processes, self.num_threads = profile.num_procs, profile.num_threads
        kind = profile._info.attributes["program_type"] or ""
        self.has_process = "MPI" in kind or self.num_processes > 1
        self.has_thread = "Thread" in kind or self.num_threads > 1
        self.is_hybrid = self.has_process and self.has_thread
        self.is_flatmpi = self.has_process and not self.has_thread
        self.is_thread = self.has_thread and not self.has_process
        self.is_single = not self.has_process and not self.has_thread

    def _values(
        self, name: str, level: str, pid: Ids | None, tid: Ids | None, **options: Any
    ) -> NDArray[Any]:
        depth = _query.choose("level", _query.level_name(level), _DEPTHS)
        table = self._profile.get(
            name,
            region=self._label,
            level=level,
            # Scripts pass placeholders for the ids that a level does not use.
            process=_ids(pid) if depth >= 1 else None,
            thread=_ids(tid) if depth >= 2 else None,
            timebase="first",
            **options,
        )
        values = table[table.columns[-1]]
        if "spawn" in table and table["spawn"].any():
            warn("spawned processes are left out, since pyproffx cannot name them; proffx.open gives them")
            values = values[table["spawn"] == 0]
        # Scripts subtract counts, which must not wrap, and change results in place.
        if values.dtype == np.uint64 and not (np.asarray(values) > np.uint64(2**63 - 1)).any():
            return values.astype(np.int64)
        return values.copy()

    def _method(self, name: str) -> _Method:
        def method(level: str, pid: Ids | None = None, tid: Ids | None = None) -> NDArray[Any]:
            return self._values(name, level, pid, tid)

        return method

    def __getattr__(self, name: str) -> _Method:
        if name.startswith("_"):
            raise AttributeError(name)
        method = self._method(name)
        method.__name__, method.__doc__ = name, self._profile._describe(name)["description"]
        return method

    def __dir__(self) -> list[str]:
        names = self._profile.counters
        aliases = [self._profile._describe(name)["aliases"] for name in names]
        names += [alias for group in aliases if group for alias in group.split(", ")]
        if "cycle_counts" in names:
            runs = (run["run"] for run in self._profile._info.attributes["runs"])
            names += [name for name in (f"cycle_counts{run}" for run in runs) if hasattr(self, name)]
        return names


class _Metrics:
    """Besides the names of pyproffx, proffx's own metric names work as methods."""

    # The catalog knows these aliases for SPARC64 only; here they serve every CPU.
    _NAMES: ClassVar[dict[str, str]] = {}

    def __init__(self, p: dict[str, Any], d: Counters) -> None:
        if not isinstance(d, Counters):
            raise TypeError(f"{type(self).__name__} takes the two results of load_pa, in their order")
        self._counters = d

    def _method(self, name: str) -> _Method:
        return self._counters._method(name)

    def __getattr__(self, name: str) -> _Method:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._NAMES:
            self._counters._profile._describe(name)
        method = self._method(self._NAMES.get(name, name))
        method.__name__ = name
        return method

    def __dir__(self) -> list[str]:
        return list(self._NAMES)


def _same(names: str) -> dict[str, str]:
    return {name: name for name in names.split()}


class Performance(_Metrics):
    """Time, operations and throughput."""

    _NAMES = {
        **_same("elapsed_time mflops mips peak_ratio memory_throughput l2_throughput"),
        **_same("simd_ratio simd_fp_ratio simd_load_store_ratio"),
        "max_cycle_counts": "elapsed_cycles",
        "num_floating_ops": "flop",
    }


class Cache(_Metrics):
    """Misses of the caches and TLBs, in percent."""

    _NAMES = {
        **_same("memory_throughput l2_throughput"),
        "L1Imiss_ratio": "l1i_miss_rate",
        "L1Dmiss_ratio": "l1d_miss_rate",
        "L1Dmiss_dm_ratio": "l1d_miss_demand_share",
        "L1Dmiss_hwpf_ratio": "l1d_miss_hwpf_share",
        "L1Dmiss_swpf_ratio": "l1d_miss_swpf_share",
        "L2miss_ratio": "l2_miss_rate",
        "L2miss_dm_ratio": "l2_miss_demand_share",
        "L2miss_pf_ratio": "l2_miss_prefetch_share",
        "uDTLBmiss_ratio": "l1_dtlb_miss_rate",
        "mDTLBmiss_ratio": "l2_dtlb_miss_rate",
    }


class ElapsedTime(_Metrics):
    """Cycle accounting. The methods take unit='sec' (the default), 'rate' (a fraction) or 'cycle'."""

    _NAMES = {
        "elapsed_time": "elapsed_time",
        "int_memwait": "wait_int_memory",
        "float_memwait": "wait_fp_memory",
        "int_cachewait": "wait_int_cache",
        "float_cachewait": "wait_fp_cache",
        "store_wait": "wait_store",
        "barrier": "wait_barrier",
        "inst_fetch_wait": "wait_fetch",
        "float_opwait": "wait_fp_op",
        "int_opwait": "wait_int_op",
        "branch_wait": "wait_branch",
        "uOPcommit": "commit_uop",
        "other_wait": "wait_other",
        "end1op": "commit_1",
        "int_wr_wait": "wait_int_write",
        "end2or3op": "commit_2_3",
        "end4op": "commit_4",
    }

    def _method(self, name: str) -> _Method:
        # Any other name would ignore the unit.
        if name != "elapsed_time" and not name.startswith(("wait_", "commit_")):
            raise AttributeError(f"{name} is no part of cycle accounting; dir() lists what is")

        def method(level: str, pid: Ids | None = None, tid: Ids | None = None, unit: str = "sec") -> Any:
            if unit not in _UNITS:
                raise ArgumentError(f"unit cannot be {unit!r}; choose from {', '.join(_UNITS)}")
            if name != "elapsed_time":
                values = self._counters._values(name, level, pid, tid, unit=_UNITS[unit])
                return values / 100 if unit == "rate" else values
            values = self._counters._values("elapsed_cycles" if unit == "cycle" else name, level, pid, tid)
            return np.where(values > 0, 1.0, np.nan) if unit == "rate" else values

        return method
