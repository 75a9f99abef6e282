"""Figures that the hardware bounds: peaks by precision, active elements and CMG-wide counts."""

import re

import pytest
from pytest import approx
from support import a64fx_file, document, rows, run, saved, value, values

SECOND, GIGA = 10**8, 10**9


def test_a_cmg_wide_event_is_the_largest_of_its_cmg(a64fx):
    assert value("EA_L2", a64fx / "axhelm-0", "-r", "all") == 457973719
    assert "lower bound" in run("get", "EA_L2", a64fx / "axhelm-0", "-r", "all").stderr


def test_its_share_is_of_sums_and_so_no_lower_bound(tmp_path):
    threads = {(0, 0): ("n", 0, 3 * SECOND, 6 * GIGA, 6 * GIGA), (0, 1): ("n", 0, SECOND, 2 * GIGA, 4 * GIGA)}
    path = saved(tmp_path, a64fx_file(["0x0330"], threads))
    assert value("busy_l2", path) == approx(100 * 10 / 8 / 2)
    assert value("x", path, "-e", "x=share(2 * L2_PIPE_VAL)") == approx(2 * 10 / 8)
    assert value("x", path, "-e", "x=rate(L2_PIPE_VAL)") == approx(2 * GIGA)
    assert run("get", "busy_l2", path).stderr == ""


@pytest.mark.parametrize("split_run", [None, 0, 1])
def test_a_streamed_job_counts_each_cmg_once(tmp_path, split_run):
    """Over 4 MiB, so it is folded. Thread t sees 1000 + t; in one run each rank may span two CMGs."""
    ranks = 170
    for index, event in enumerate(["0x03e0", "0x03e8"]):
        threads = {
            (p, t): (f"n{p}", t // 6 if index == split_run else 0, SECOND, 2 * GIGA, 1000 + t)
            for p in range(ranks)
            for t in range(12)
        }
        saved(tmp_path, a64fx_file([event], threads, ("long" * 250, 1)), f"run{index}.csv")
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) > 4 << 20
    found = {row["name"]: row["value"] for row in document("report", tmp_path, "--full")["metrics"]}
    counts = [ranks * (1011 + 1005 * (index == split_run)) for index in range(2)]
    assert [found["energy_l2"], found["energy_memory"]] == approx([32e-9 * counts[0], 256e-9 * counts[1]])


def test_gathers_do_not_activate_more_elements_than_there_are(shared):
    job = shared / "corpus/tuning/nbody/before"
    assert set(values("fp_active_ratio", job, "-T")) == {100}
    run("check", job, "--strict")


def test_the_peak_of_a_mix_of_precisions(tmp_path):
    """8e9 double, 16e9 single and 32e9 half operations take 1/8 s each at the peak."""
    counts = {"0x80c0": 0, "0x80c1": 56, "0x80c6": 0, "0x80c7": 8, "0x80c4": 0, "0x80c5": 16}
    thread = ("n", 0, SECOND, 2 * GIGA, *(n * GIGA for n in counts.values()))
    path = saved(tmp_path, a64fx_file(list(counts), {(0, 0): thread}))
    (row,) = rows("get", "peak_ratio,precision_peak_gflops,precision_peak_ratio", path)
    assert list(row.values())[2:] == approx([87.5, 56 * 8 / 3, 37.5])


def test_single_precision_is_judged_by_its_own_peak(a64fx):
    job = a64fx / "unpinned"
    (row,) = rows("report", job)
    assert (row["peak_ratio"], row["precision_peak_ratio"]) == approx((168.75, 84.375), abs=0.01)
    text = run("report", job, "-r", "all").stdout
    assert "84.4 % of the peak for its mix of precisions (128 GFLOP/s)" in text
    assert "169" not in text and "above_peak" not in text


@pytest.mark.parametrize("files", ["unpinned", "unpinned/pa1.csv"])
def test_single_precision_is_drawn_under_a_roof(a64fx, files):
    page = run("report", a64fx / files, "--format", "html").stdout
    top = min(float(y) for y in re.findall(r'<line class="roof"[^>]*y2="([\d.]+)"', page))
    assert top < float(re.search(r'(?s)<line class="roof".*? cy="([\d.]+)"', page)[1])


def test_a_known_artefact_is_left_to_check(a64fx):
    job = a64fx / "axhelm-0"
    assert "l2_miss_swpf_share" in run("check", job).stdout
    assert "l2_miss_swpf_share" not in run("report", job, "--format", "json").stdout
