"""Runs that did not do the same work must not yield a plausible figure."""

import pytest
from support import DATA, RUN_1, RUN_2, RUN_4, SECOND, a64fx_file, document, refusal, rows, run, sparc_file


def write(folder, codes, counts, **options):
    (folder / f"{'-'.join(map(str, codes))}.csv").write_text(sparc_file(counts, codes, **options))


def instructions(seconds=1, count=SECOND, calls=1):
    return [int(seconds * SECOND), 0, 0, 0, 0, 0, 0, count, calls]


def loads(count=1000, calls=1):
    return [0, 0, 0, count, 500, 0, 0, SECOND, calls]


def misses(count=10, calls=1):
    return [SECOND, 0, 0, 0, 0, count, 0, 0, calls]


def test_a_ratio_of_unlike_ranks_is_missing(tmp_path):
    write(tmp_path, RUN_2, {("r", 0, 0): loads(), ("r", 1, 0): loads()})
    write(tmp_path, RUN_4, {("r", 0, 0): misses(), ("other", 1, 0): misses()})
    ratio = ["x", tmp_path, "-r", "r", "-e", "x=L1D_miss/load_store_instructions"]
    assert [row["x"] for row in rows("get", *ratio)] == [None]
    assert [row["x"] for row in rows("get", *ratio, "-P")] == [0.01, None]
    alone = document("get", "L1D_miss", tmp_path, "-r", "r")
    assert alone["rows"][0]["L1D_miss"] == 10
    assert "the runs differ" in alone["warnings"][0]


def test_combining_runs_with_other_call_counts_warns(tmp_path):
    write(tmp_path, RUN_2, {("r", 0, 0): loads()})
    write(tmp_path, RUN_4, {("r", 0, 0): misses(calls=2)})
    assert "call counts differ" in run("get", "-e", "x=L1D_miss/load_store_instructions", tmp_path).stderr
    assert run("get", "L1D_miss,load_store_instructions", tmp_path).stderr == ""


def test_a_run_that_did_more_work_keeps_its_own_time(tmp_path):
    write(tmp_path, RUN_1, {("r", 0, 0): instructions(2, 2 * SECOND, calls=2)})
    write(tmp_path, RUN_2, {("r", 0, 0): loads()})
    write(tmp_path, RUN_4, {("r", 0, 0): misses()})
    (region,) = document("report", tmp_path)["regions"]
    assert region["ipc"] == 1
    assert "different work" in region["note"]


def test_of_two_runs_neither_is_repaired(synth):
    steady = synth("--cpu", "a64fx", "--runs", "1,2", "--regions", 1)
    disturbed = synth("--cpu", "a64fx", "--runs", "1,2", "--regions", 1, "--disturb", "1:all:1.5")
    expected = [row["percent"] for row in document("report", steady)["accounting"]]
    assert [row["percent"] for row in document("report", disturbed)["accounting"]] == expected


def test_a_fast_run_keeps_its_shares(synth):
    slow = [word for n in range(1, 9) if n != 6 for word in ("--disturb", f"{n}:all:1.2")]
    job = synth("--cpu", "a64fx", "--regions", 2, *slow, "--runs", "1-8")
    report = document("report", job, "-r", "dense_kernel")
    shown = {row["name"]: row["percent"] for row in report["accounting"]}
    (own,) = rows("get", "wait_fp_op", job, "-r", "dense_kernel", "--timebase", "own")
    assert shown["wait_fp_op"] == own["wait_fp_op"]


def test_programs_of_different_types_are_different_jobs(tmp_path):
    write(tmp_path, RUN_2, {("r", 0, 0): loads()}, program="SERIAL")
    write(tmp_path, RUN_4, {("r", 0, 0): misses()}, program="Thread (OpenMP)")
    assert "different jobs" in refusal("info", tmp_path)


def test_seconds_on_a_disturbed_first_run_warn(spin):
    assert "--timebase median" in run("get", "wait_store", spin, "--unit", "sec", "--timebase", "own").stderr
    assert run("get", "wait_store", spin, "--unit", "sec").stderr == ""
    assert run("get", "wait_store", DATA, "--unit", "sec").stderr == ""


def test_threads_that_saw_part_of_a_cmg_count_warn(a64fx):
    assert "unequal times" in run("get", "energy_l2", a64fx / "axhelm-0", "-r", "all").stderr
    assert run("get", "energy_l2", a64fx / "axhelm-0", "-r", "axhelm_kernel").stderr == ""


def test_a_thread_without_values(tmp_path):
    whole, gappy = tmp_path / "whole.csv", tmp_path / "gappy.csv"
    thread = ("n", 0, 10**8, 1000, 5)
    whole.write_text(a64fx_file(["0x0008"], {(0, 0): thread, (0, 1): thread}))
    gappy.write_text(a64fx_file(["0x0008"], {(0, 0): thread, (0, 1): ("n", 0, "-", "-", "-")}))
    assert "--why" in run("get", "elapsed_time", gappy).stderr
    assert "missing_values" in {row["kind"] for row in rows("check", gappy)}
    assert rows("diff", whole, gappy)[0]["change"] == "unknown"


def test_a_very_short_region_shows_its_time(a64fx):
    assert "7.039e-05 s" in run("report", a64fx / "raw-events/prof_l1.csv", "-r", "warmup").stdout


def test_single_precision_above_the_peak_is_explained(a64fx):
    assert "above_peak" in {row["kind"] for row in rows("check", a64fx / "unpinned/pa1.csv")}


def test_scaling_counts_the_threads_that_ran(tmp_path):
    small, ragged = tmp_path / "small", tmp_path / "ragged"
    small.mkdir()
    ragged.mkdir()
    write(small, RUN_1, {("r", 0, 0): instructions(3)})
    write(ragged, RUN_1, {("r", p, t): instructions(1) for p, t in ((0, 0), (0, 1), (1, 0))})
    assert [row["efficiency"] for row in rows("scale", small, ragged)] == pytest.approx([100, 100])
