"""Reductions, totals, accounting and fits against hand arithmetic."""

import pytest
from support import RUN_4, a64fx_file, document, refusal, rows, saved, sparc_file, value, values
from worked_job import THREADS, timed_job, worked_job

MEMORY_READS = "0x0316"  # BUS_READ_TOTAL_MEM, which every thread of a CMG counts in full


def test_an_idle_thread_does_not_lower_its_cmgs_count(tmp_path):
    busy = (10**8, 2 * 10**9)
    threads = {(0, 0): (0, 0, *busy, 900), (0, 1): (0, 0, *busy, 900), (0, 2): (0, 0, 0, 0, 0)}
    threads |= {(0, 3): (0, 1, 0, 0, 0), (0, 4): (0, 1, *busy, 50)}
    text = a64fx_file([MEMORY_READS], threads)
    # The idle threads never called the region, which leaves three calls in the total.
    text = text.replace('"1","1","0","0","0"', '"1","0","0","0","0"')
    file = saved(tmp_path, text.replace('"kernel","1","5"', '"kernel","1","3"'))
    assert values("calls", file, "-T") == [1, 1, 0, 0, 1]
    assert values("BUS_READ_TOTAL_MEM", file, "--cmg") == [900, 50]
    for level in ("-P", "--node", "-A"):
        assert value("BUS_READ_TOTAL_MEM", file, level) == 950


def sparc_totals():
    counts = {("r", p, t): [10**6, 0, 1001 + 20 * p + t, *[0] * 5, 1] for p in (0, 1) for t in (0, 1)}
    return sparc_file(counts, RUN_4)


def a64fx_totals():
    return a64fx_file(["0x0003"], {(0, t): (0, 0, 10**8, 10**9, 1001 + t) for t in (0, 1)})


@pytest.mark.parametrize("error, word", [(1, "more"), (-1, "less")])
@pytest.mark.parametrize(
    "file, total",
    [(sparc_totals, 4046), (sparc_totals, 2043), (a64fx_totals, 2003)],
    ids=["application", "sparc64 process", "a64fx process"],
)
def test_a_total_that_is_off_by_one_is_refused(tmp_path, file, total, error, word):
    text = file()
    assert value("calls", saved(tmp_path, text)) == 1 and text.count(f'"{total}"') == 1
    text = text.replace(f'"{total}"', f'"{total + error}"')
    if total == 2043:  # keep the application's total the sum of the processes'
        text = text.replace('"4046"', f'"{4046 + error}"')
    path = saved(tmp_path, text)
    assert f"1 {word} than the sum" in refusal("get", "calls", path)
    assert "totals_mismatch" in [row["kind"] for row in rows("check", path)]


def test_the_accounting_gives_seconds_of_the_mean_thread(tmp_path):
    # Four threads spend 12 s: 2 s asleep, 7.5 s waiting for memory and 2.5 s committing.
    accounting = document("report", worked_job(tmp_path))["accounting"]
    seconds = {row["name"]: row["seconds"] for row in accounting if abs(row["seconds"]) > 1e-9}
    assert seconds == pytest.approx({"wait_barrier": 0.5, "wait_fp_memory": 1.875, "commit_1": 0.625})


def test_a_diff_gives_each_bucket_in_seconds(tmp_path):
    halved = {thread: (time / 2, 0) for thread, (time, _) in THREADS.items()}
    found = rows("diff", worked_job(tmp_path / "base"), worked_job(tmp_path / "new", halved))
    seconds = {row["name"]: (row["base"], row["new"], row["saved"]) for row in found}
    assert seconds["elapsed_time"] == pytest.approx((4, 2, 2))
    assert seconds["wait_fp_memory"] == pytest.approx((1.875, 1.125, 0.75))
    assert seconds["wait_barrier"] == pytest.approx((0.5, 0, 0.5))


def test_amdahls_law_is_fitted_to_relative_errors(tmp_path):
    # At 1/n = 1, 1/2, 1/4 the times 4, 2, 2 weigh 1 : 4 : 4. The weighted means are 4/9 and 20/9, the sums
    # of squares 17/36 and of products 10/9, so t = 20/17 + 40/17 / n. Unweighted, it would be 1 + 20/7 / n.
    jobs = [timed_job(tmp_path / str(n), [time] * n) for n, time in ((1, 4), (2, 2), (4, 2))]
    result = document("scale", *jobs)
    assert [row["fitted_time"] for row in result["rows"]] == pytest.approx([60 / 17, 40 / 17, 30 / 17])
    (fit,) = result["fits"]
    assert (fit["serial_part"], fit["speedup_limit"]) == pytest.approx((100 / 3, 3))
    assert fit["worst_error"] == pytest.approx(300 / 17)
