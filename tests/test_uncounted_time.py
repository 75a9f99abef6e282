"""Time in which a thread has no cycles belongs to no bucket and shrinks no peak."""

import pytest
from pytest import approx
from support import DATA, a64fx_file, document, rows, run, saved, value, values

SECOND, GIGA = 10**8, 10**9
FP_WAIT = "0x018a"


@pytest.fixture
def checkpoint(shared):
    """10 s with 1 s of cycles at 2 GHz, 70 % of them waiting for results, and 32e9 flop."""
    return shared / "cases/uncounted-time"


@pytest.mark.parametrize("timebase", ["own", "first", "median"])
def test_seconds_are_of_the_counted_time(checkpoint, timebase):
    names = "wait_fp_op,uncounted_time,uncounted_ratio,peak_gflops,peak_ratio"
    (row,) = rows("get", names, checkpoint, "--unit", "sec", "--timebase", timebase)
    assert list(row.values())[2:] == approx([0.7, 9, 90, 64, 5])


def test_the_report_gives_no_verdict_on_a_tenth_of_the_time(checkpoint):
    report = document("report", checkpoint)
    (row,) = report["rows"]
    assert (row["bound"], row["uncounted_time"], row["peak_ratio"]) == ("unknown", approx(9), approx(5))
    seconds = {bucket["name"]: bucket["seconds"] for bucket in report["accounting"]}
    assert (seconds["wait_fp_op"], sum(seconds.values())) == approx((0.7, 1))
    assert report["advice"][0]["rule"] == "uncounted_time"
    assert "uncounted_time" in {finding["kind"] for finding in rows("check", checkpoint)}


@pytest.mark.parametrize("form", ["table", "html"])
def test_the_report_says_so_first(checkpoint, form):
    text = run("report", checkpoint, "-r", "checkpoint", "--format", form).stdout
    assert text.index("is uncounted (9.0 s") < text.index("the median of 4 runs")
    assert "5 % of the double-precision peak (64 GFLOP/s)" in " ".join(text.split())
    assert form == "html" or text.count("is uncounted (9.0 s") == 1


def test_busy_threads_have_no_finding():
    assert "uncounted_time" not in {finding["kind"] for finding in rows("check", DATA / "a64fx")}


def test_a_sleeping_thread_does_not_shrink_the_peak(a64fx):
    assert value("peak_gflops", a64fx / "axhelm-0", "-r", "all") == 48 * 32 * 2
    assert "is uncounted" in run("report", a64fx / "axhelm-0", "-r", "all").stdout


@pytest.mark.parametrize("clock", [2200, "-"])
def test_without_a_stated_clock_the_fastest_thread_gives_it(tmp_path, clock):
    threads = {
        (0, 0): ("n", 0, 10 * SECOND, 22 * GIGA // 10, GIGA),
        (0, 1): ("n", 0, SECOND, 22 * GIGA // 10, 0),
    }
    path = saved(tmp_path, a64fx_file([FP_WAIT], threads, clock=clock))
    assert values("peak_gflops", path, "-T") == approx([70.4, 70.4])
    assert values("uncounted_time", path, "-T") == approx([9, 0], abs=1e-9)
    assert value("uncounted_time", path, "-T", "-t", "0") == approx(9)
    assert value("wait_fp_op", path, "--unit", "sec") == approx(1 / 2.2 / 2)


def test_a_brief_stay_does_not_set_the_clock(tmp_path):
    threads = {(0, 0): ("n", 0, SECOND, 2 * GIGA, 0), (0, 1): ("n", 0, 10, 900, 0)}
    assert value("peak_gflops", saved(tmp_path, a64fx_file([FP_WAIT], threads, clock="-"))) == approx(128)


def test_sparc64_has_no_timer_but_its_cycles():
    assert set(values("uncounted_time", DATA)) == {0}
