"""One name has one value: by default every command times a disturbed region by the median."""

import pytest
from pytest import approx
from support import ACCUMULATE, RUN_2, RUN_3, RUN_4, SECOND, document, rows, run, saved, sparc_file, values

MISSES = "rate=rate(L2_miss_dm)"


def job(folder, seconds, calls=(1, 1, 1)):
    """`seconds` maps (region, rank) to its time in runs 2, 3 and 4. Each rank has 600 misses in run 4."""
    for index, codes in enumerate([RUN_2, RUN_3, RUN_4]):
        counts = {}
        for (region, rank), times in seconds.items():
            row = counts[region, rank, 0] = [0, 0, 600 * (codes is RUN_4), 0, 0, 0, 0, 0, calls[index]]
            row[codes.index(0)] = round(times[index] * SECOND)
        saved(folder, sparc_file(counts, codes), f"output_prof_{index + 2}.csv")
    return folder


def rates(folder, *options):
    return values("rate", folder, "-e", MISSES, *options)


def test_each_region_is_judged_by_itself(tmp_path):
    job(tmp_path, {("a", 0): (2, 2, 3), ("b", 0): (100, 100, 104), ("c", 0): (100, 100, 106)})
    assert rates(tmp_path) == rates(tmp_path, "--timebase", "auto") == approx([300, 600 / 104, 6])
    assert rates(tmp_path, "--timebase", "own") == approx([200, 600 / 104, 600 / 106])
    found = document("export", tmp_path, "-e", MISSES)
    assert (found["timebase"], found["disturbed"]) == ("auto", ["a", "c"])
    assert [row["rate"] for row in found["rows"]] == approx([300, 600 / 104, 6])


def test_a_row_does_not_depend_on_the_selection(tmp_path):
    job(tmp_path, {("a", 0): (100, 100, 104), ("a", 1): (1, 2, 2)})
    assert rates(tmp_path, "-P") == rates(tmp_path, "-T") == approx([6, 300])
    assert rates(tmp_path, "-p", 0) == rates(tmp_path, "-p", 0, "-t", 0, "-A") == approx([6])


def test_a_run_that_did_more_work_keeps_its_own_time(tmp_path):
    assert rates(job(tmp_path, {("a", 0): (2, 2, 3)}, calls=(1000, 1000, 1001))) == approx([200])


def test_of_two_runs_neither_is_disturbed(tmp_path):
    (job(tmp_path, {("a", 0): (2, 2, 3)}) / "output_prof_2.csv").unlink()
    assert rates(tmp_path) == approx([200])


def test_the_real_job_has_one_throughput(spin):
    for question in [
        ("get", "memory_throughput"),
        ("export", "-A"),
        ("report",),
        ("compare",),
    ]:
        (row,) = rows(*question, spin, "-r", ACCUMULATE)
        assert row["memory_throughput"] == approx(168.3, abs=0.05), question
    (row,) = rows("compare", spin, "-r", ACCUMULATE, "-e", "same=memory_throughput")
    assert row["same"] == row["memory_throughput"]
    assert values("memory_throughput", spin, "-r", ACCUMULATE, "--timebase", "own") == approx(
        [130.4], abs=0.05
    )


@pytest.mark.parametrize(
    "name", ["fx10/spin-model", "a64fx/axhelm-0", "a64fx/axhelm-4", "tuning/dtrn3/before"]
)
def test_every_metric_of_a_report_is_that_of_an_export(shared, name):
    path = shared / "corpus" / name
    exported = {row["region"]: row for row in rows("export", "-A", path)}
    reported = document("report", "--full", path)["metrics"]
    assert len(reported) > 50
    assert [row for row in reported if row["value"] != approx(exported[row["region"]][row["name"]])] == []


def test_the_threads_of_a_report_are_those_of_get(spin):
    where = spin, "-r", ACCUMULATE, "-p", 0
    threads = document("report", *where)["threads"]
    assert [row["gflops"] for row in threads] == values("gflops", *where, "-T", "--timebase", "median")


def test_a_counter_of_a_large_job_needs_only_its_own_file(synth, tmp_path):
    source = synth("--cpu", "fx10", "--ranks", 96, "--disturb", "7:0:1.5")
    assert sum(file.stat().st_size for file in source.iterdir()) > 4 << 20
    assert "disturbed" in document("get", "memory_throughput", source, "-r", "dense_kernel")
    for file in source.iterdir():
        saved(tmp_path, file.read_bytes()[: -20 if "_7" in file.name else None], file.name)
    assert rows("get", "L2_miss_dm", tmp_path) == rows("get", "L2_miss_dm", source)
    assert "output_prof_7.csv" in run("get", "memory_throughput", tmp_path, code=1).stderr
