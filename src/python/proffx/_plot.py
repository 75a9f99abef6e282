"""A chart as an SVG, which shows itself in a notebook."""

from __future__ import annotations

from ctypes import c_char_p

from . import _native, _profile, _query
from ._errors import ArgumentError
from ._query import Ids, Names, Path, Paths
from ._table import Table, ask


def plot(
    chart: str,
    *paths: Paths,
    region: Names | None = None,
    process: Ids | None = None,
    thread: Ids | None = None,
    output: Path | None = None,
    cpu: str | None = None,
    metrics: Paths | None = None,
    jobs: int | None = None,
) -> Table:
    """The chart "accounting", "roofline", "mix" or "balance". Give a path for each job, or one list.

    The table has the plotted figures, and `render("svg")` the picture.
    process, thread: whose accounting to draw, of one job.
    output: a file to write the picture to.
    """
    if any(isinstance(given, _profile.Profile) for given in paths):
        raise ArgumentError("plot takes the paths of jobs, not open profiles")
    names = [name for given in paths for name in _query.paths(given)]
    table = ask(
        "plot",
        _query.choose("chart", chart, _native.CHARTS),
        (c_char_p * len(names))(*map(_query.encode_path, names)),
        len(names),
        _profile._options(cpu, metrics, jobs),
        _query.build(region, process, thread),
    )
    if output is not None:
        picture = table.render("svg")
        with open(output, "w", encoding="utf-8") as file:
            file.write(picture)
    return table
