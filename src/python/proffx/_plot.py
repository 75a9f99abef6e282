"""A chart as an SVG, which shows itself in a notebook."""

from __future__ import annotations

import os
from collections.abc import Iterable
from ctypes import c_char_p, c_void_p

from . import _native, _output, _profile, _query
from ._loader import encode
from ._profile import Profile
from ._query import Definitions, Ids, Names, Path, Paths
from ._table import Table, ask


def _each_job(given: Iterable[Profile | Path | Iterable[Profile | Path]]) -> list[Profile | str]:
    several = (
        job if isinstance(job, Iterable) and not isinstance(job, (str, bytes)) else [job] for job in given
    )
    return [job if isinstance(job, Profile) else _query.paths([job])[0] for jobs in several for job in jobs]


def _name(job: Profile | str) -> str:
    """Absolute, so that the folders that all jobs share are left out however each was given."""
    paths = job._paths if isinstance(job, Profile) else [job]
    return os.path.commonpath([os.path.abspath(path) for path in paths or ["."]])


def plot(
    chart: str,
    *paths: Profile | Path | Iterable[Profile | Path],
    region: Names | None = None,
    process: Ids | None = None,
    thread: Ids | None = None,
    output: Path | None = None,
    title: str | None = None,
    labels: Iterable[str] = (),
    x: str | None = None,
    y: str | None = None,
    x_range: tuple[float, float] | None = None,
    y_range: tuple[float, float] | None = None,
    params: Path | None = None,
    define: Definitions | None = None,
    cpu: str | None = None,
    metrics: Paths | None = None,
    jobs: int | None = None,
    encoding: str | None = None,
) -> Table:
    """The chart "accounting", "roofline", "mix", "balance" or "compare", of paths, profiles or a list.

    The table has the plotted figures, and `render("svg")` the picture.
    process, thread: whose accounting to draw, of one job.
    output: a file to write the picture to, whole or not at all. It never replaces an input.
    title, labels, x_range, y_range: a heading, a name for each job, and the axes' ends.
    x, y, params, define: for "compare", the columns on its axes, and their sources as in `compare`.
    cpu, metrics, jobs, encoding: as for `open`; a profile that is open keeps its own.
    """
    given, query = _each_job(paths), _query.build(region, process, thread, define=define)
    _query.describe_profiles(query, params, labels, encoding)
    _native.call("query_set_title", query, None if title is None else encode(title))
    for axis, (column, ends) in enumerate([(x, x_range), (y, y_range)]):
        _native.call("query_set_axis", query, axis, None if column is None else encode(column))
        if ends is not None:
            _native.call("query_set_range", query, axis, *ends)
    kind, count = _query.choose("chart", chart, _native.CHARTS), len(given)
    closed = [job for job in given if isinstance(job, str)]
    names = (c_char_p * count)(*map(_query.encode_path, closed if closed == given else map(_name, given)))
    options = _profile._options(cpu, metrics, jobs, encoding)
    if closed == given:
        table = ask("plot", kind, names, count, options, query)
    else:
        profiles = [
            job
            if isinstance(job, Profile)
            else _profile.open(job, lazy=True, cpu=cpu, metrics=metrics, jobs=jobs, encoding=encoding)
            for job in given
        ]
        handles = (c_void_p * count)(*(profile._handle._as_parameter_ for profile in profiles))
        table = ask("plot_profiles", kind, handles, names, count, query)
    if output is not None:
        (file,) = _query.paths([output])
        _output.check(file, ".svg", closed, options)
        _output.write(file, table.render("svg"))
    return table
