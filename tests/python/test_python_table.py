"""Columns in NumPy, pandas and Arrow, and how tables look."""

import gc
import sys
import tracemalloc
import weakref

import numpy as np
import pandas as pd
import proffx
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from proffx import _native
from support import DATA, a64fx_file, run

BIG = 2**53 + 1  # no double holds it

pytestmark = pytest.mark.filterwarnings("ignore::proffx.ProfileWarning")


@pytest.fixture
def holes(tmp_path):
    """Thread 1 has no count, and thread 2 a count of 0."""
    threads = {(0, t): (0, 0, 100, 2000, count) for t, count in enumerate([BIG, "-", 0])}
    (tmp_path / "run.csv").write_text(a64fx_file(["0x0011"], threads, region=("<b>$x$&", 1)))
    return proffx.open(tmp_path).get("n,r", level="T", define={"n": "CPU_CYCLES", "r": "1 / CPU_CYCLES"})


def test_missing_cells_in_numpy(holes):
    assert holes["n"].dtype == np.uint64
    assert holes["n"].tolist() == [BIG, None, 0]
    assert holes["n"].count() == 2
    assert np.isnan(holes["r"]).tolist() == [False, True, True]
    assert [row["r"] is None for row in holes.rows()] == [False, True, True]
    assert [holes.why_missing("r", row) for row in (0, -1)] == [None, "a divisor is zero"]
    with pytest.raises(IndexError):
        holes.why_missing("r", 3)


def test_missing_cells_in_pandas(holes):
    frame = holes.to_pandas()
    assert list(frame.columns) == holes.columns
    assert (frame["n"].dtype, frame["thread"].dtype, frame["region"].dtype) == (
        "UInt64",
        "uint64",
        "category",
    )
    assert frame["n"][0] == BIG and frame["n"][1] is pd.NA and frame["n"][2] == 0
    frame.loc[0, ["n", "r", "thread"]] = 7
    assert (holes["n"][0], holes["thread"][0]) == (BIG, 0)


def test_missing_cells_in_arrow_and_parquet(holes, tmp_path):
    pq.write_table(holes.to_arrow(), tmp_path / "t.parquet")
    back = pq.read_table(tmp_path / "t.parquet")
    assert back.schema.field("n").type == pa.uint64()
    assert back["n"].to_pylist() == [BIG, None, 0]
    assert back["r"].null_count == 2
    assert back.to_pylist() == holes.rows()


def test_missing_strings_and_no_rows(sample):
    listing = sample.list("counters")
    assert None in listing["runs"] and "1" in listing["runs"]
    for table in (listing, sample.explain("ipc"), sample.check(), sample.report()):
        table.to_arrow().validate(full=True)
        assert table.to_arrow().to_pylist() == table.rows()
        frame = table.to_pandas()
        assert frame.astype(object).where(frame.notna(), None).to_dict("records") == table.rows()
        assert {len(table[name]) for name in table} == {len(table)}
    assert len(sample.check()) == 0


def test_units_reach_the_frames(sample):
    table = sample.get("gflops")
    assert table.to_pandas().attrs["units"]["gflops"] == "GFLOP/s"
    assert table.to_arrow().schema.field("gflops").metadata == {b"unit": b"GFLOP/s"}


def test_columns_are_read_only(holes):
    for name in holes:
        with pytest.raises(ValueError, match="read-only"):
            holes[name][0] = 1
    with pytest.raises(ValueError):
        holes["thread"].flags.writeable = True
    with pytest.raises(KeyError, match="the columns are region"):
        holes["absent"]


@pytest.mark.parametrize(
    "take",
    [
        lambda table: table["gflops"][1:],
        lambda table: table.to_arrow()["gflops"],
        lambda table: table.parts["accounting"].codes("region")[0],
    ],
)
def test_a_column_keeps_its_table_and_no_longer(take):
    table = proffx.open(DATA).report()
    handle, column, expected = weakref.ref(table._handle), take(table), np.array(take(table)).tolist()
    del table
    gc.collect()
    assert handle() is not None
    assert np.array_equal(column, expected)
    del column
    gc.collect()
    assert handle() is None


def python_lines(function):
    """The result, and how many lines of Python it took."""
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        return function(), count
    finally:
        sys.settrace(before)


def test_a_million_rows_take_no_copy_and_no_loop(synth, holes):
    folder = synth("--cpu", "fx10", "--ranks", 1250, "--regions", 50, "--runs", 4)
    table = proffx.open(folder, lazy=True).get("L2_miss_dm", level="T")
    (folder / "output_prof_4.csv").unlink()
    assert len(table) == 1_000_000
    holes.to_pandas(), holes.to_arrow()  # their first use imports modules

    tracemalloc.start()
    column, (codes, strings) = table["L2_miss_dm"], table.codes("region")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000
    address = _native.C["table_u64"](table._handle, 3)
    assert column.ctypes.data == table.to_arrow()["L2_miss_dm"].chunk(0).buffers()[1].address == address
    truth = pd.read_csv(folder.parent / "truth.tsv", sep="\t").query("event == 'L2_miss_dm'")
    totals = {name: column[codes == code].sum() for code, name in enumerate(strings)}
    assert totals == dict(zip(truth["region"], truth["total"]))

    for convert in (lambda: table["region"], table.to_pandas, table.to_arrow):
        result, lines = python_lines(convert)
        assert (len(result), lines < 50_000) == (1_000_000, True)
    for show in (table.__repr__, table._repr_html_):
        assert "1,000,000 rows" in show() and len(show()) < 10_000


def test_previews(holes, sample):
    page = holes._repr_html_()
    assert "&lt;b&gt;$x$&amp;" in page and "<b>" not in page
    assert f">{BIG}<" in page and ">-<" in page
    assert repr(sample.get("ipc")) + "\n" == run("get", "ipc", DATA).stdout
    assert sample.get("ipc").render("csv") == run("get", "ipc", DATA, "--format", "csv").stdout
    assert "dense_kernel" in sample._repr_html_()
    with pytest.raises(proffx.ArgumentError):
        holes.render("svg")


@pytest.mark.parametrize(("module", "method"), [("pandas", "to_pandas"), ("pyarrow", "to_arrow")])
def test_an_absent_extra_is_named(holes, monkeypatch, module, method):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=f"pip install {module}"):
        getattr(holes, method)()
