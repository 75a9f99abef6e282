"""proffx check."""

import pytest
from support import (
    ACCUMULATE,
    DATA,
    FLIP,
    RUN_1,
    RUN_4,
    RUN_6,
    SECOND,
    a64fx_file,
    copy_files,
    document,
    refusal,
    rows,
    run,
    sparc_file,
)


def of_kind(kind, *paths):
    return [row for row in rows("check", *paths) if row["kind"] == kind]


def write_runs(folder, *runs):
    """Each run maps (region, process, thread) to (cycles, calls); runs 1, 4 and 6 are written."""
    for number, (codes, run_rows) in enumerate(zip((RUN_1, RUN_4, RUN_6), runs)):
        counts = {key: [cycles, *[0] * 7, calls] for key, (cycles, calls) in run_rows.items()}
        (folder / f"{number}.csv").write_text(sparc_file(counts, codes))
    return folder


def test_real_disturbed_runs_are_found_exactly(spin):
    found = {(row["region"], row["process"], row["run"]) for row in of_kind("disturbed_run", spin)}
    assert found == {(ACCUMULATE, 0, 1), (ACCUMULATE, 0, 4), (FLIP, 0, 5)}
    result = document("check", spin)
    assert result["runs_to_repeat"] == [1, 4, 5]
    assert result["rows"][-1]["kind"] == "runs_to_repeat"
    assert run("check", spin, "--format", "csv").stdout.startswith(
        "severity,kind,region,process,run,detail\n"
    )


def test_strict_trips_on_warnings_only(spin):
    run("check", spin, "--strict", code=3)
    assert run("check", DATA, "--strict").stdout == "No findings.\n"
    run("check", DATA / "a64fx/pa1.csv", "--strict")


@pytest.mark.parametrize("factor, expected", [(1.049, 0), (1.051, 1), (0.949, 1)])
def test_the_limit_is_five_percent_either_way(tmp_path, factor, expected):
    usual = {("r", 0, 0): (SECOND, 1)}
    write_runs(tmp_path, usual, {("r", 0, 0): (int(SECOND * factor), 1)}, usual)
    assert [row["run"] for row in of_kind("disturbed_run", tmp_path)] == [4] * expected


def test_a_big_job_is_summarised(synth):
    job = synth("--cpu", "fx10", "--ranks", 200, "--threads", 2, "--regions", 1, "--disturb", "3:all:1.2")
    (finding,) = of_kind("disturbed_run", job)
    assert finding["run"] == 3 and f"furthest, process {finding['process']}:" in finding["detail"]
    assert "200 of 200 processes" in finding["detail"]


@pytest.mark.parametrize(
    "kind, odd",
    [
        ("regions_differ", {("r", 0, 0): (SECOND, 1), ("r", 0, 1): (SECOND, 1)}),
        ("threads_differ", {("r", 0, 0): (SECOND, 1), ("s", 0, 0): (SECOND, 1)}),
        ("calls_differ", {("r", 0, 0): (SECOND, 2), ("r", 0, 1): (SECOND, 2), ("s", 0, 0): (SECOND, 1)}),
    ],
)
def test_runs_that_differ(tmp_path, kind, odd):
    usual = {("r", 0, 0): (SECOND, 1), ("r", 0, 1): (SECOND, 1), ("s", 0, 0): (SECOND, 1)}
    write_runs(tmp_path, odd, usual, usual)
    (finding,) = [row for row in rows("check", tmp_path) if row["kind"].endswith("_differ")]
    assert (finding["kind"], finding["process"], finding["run"]) == (kind, 0, 1)


@pytest.mark.parametrize("calls, expected", [(6000, 0), (7000, 1)])
def test_short_regions(tmp_path, calls, expected):
    # One second over 6000 calls is 167 microseconds, and over 7000 calls 143.
    assert len(of_kind("short_region", write_runs(tmp_path, {("r", 0, 0): (SECOND, calls)}))) == expected


@pytest.mark.parametrize("busy, expected", [(1005, 0), (1500, 1)])
def test_a_share_above_100(tmp_path, busy, expected):
    (tmp_path / "a.csv").write_text(a64fx_file(["0x01a2"], {(0, 0): ("n", 0, 10**8, 1000, busy)}))
    found = of_kind("share_out_of_range", tmp_path)
    assert ["busy_int_a is 150.0 %" in row["detail"] for row in found] == [True] * expected


def test_one_thread_out_of_range_is_not_averaged_away(tmp_path):
    threads = {(0, t): ("n", 0, 10**8, 1000, 1500 if t == 2 else 100) for t in range(4)}
    (tmp_path / "a.csv").write_text(a64fx_file(["0x01a2"], threads))
    assert "thread 2" in of_kind("share_out_of_range", tmp_path)[0]["detail"]


def test_missing_runs_are_named(tmp_path):
    folder = copy_files(tmp_path, *(DATA / f"output_prof_{n}.csv" for n in (1, 2, 3, 4, 6)))
    assert "output_prof_5.csv, output_prof_7.csv" in of_kind("missing_runs", folder)[0]["detail"]


def test_placement_and_eco_mode(synth, a64fx):
    assert len(of_kind("unpinned_threads", a64fx / "unpinned")) == 1
    assert (
        "4 of 4 CMGs"
        in of_kind("shared_cmg", synth("--cpu", "a64fx", "--ranks", 16, "--threads", 3))[0]["detail"]
    )
    assert "dense_kernel" in {row["region"] for row in of_kind("eco_mode", synth("--cpu", "a64fx", "--eco"))}
    kinds = {row["kind"] for row in rows("check", a64fx / "axhelm-0")}
    assert not kinds & {"unpinned_threads", "shared_cmg", "eco_mode", "missing_runs"}


def test_runs_without_a_common_region_are_different_jobs(spin):
    message = refusal("check", spin / "output_prof_1.csv", DATA / "output_prof_2.csv")
    assert "no region in common" in message


def test_a_region_that_the_needed_run_lacks_is_missing_not_hidden(tmp_path):
    both = {("r", 0, 0): (SECOND, 1), ("s", 0, 0): (SECOND, 1)}
    result = document("get", "L2_miss_dm", write_runs(tmp_path, both, {("r", 0, 0): (SECOND, 1)}))
    assert [(row["region"], row["L2_miss_dm"]) for row in result["rows"]] == [("r", 0), ("s", None)]
    assert "the runs differ" in result["warnings"][0]


def test_a_wrong_total_is_a_finding_here_and_an_error_elsewhere(tmp_path):
    text = sparc_file({("r", 3, t): [SECOND, 0, 1000 + t, *[0] * 5, 1] for t in range(2)})
    (tmp_path / "a.csv").write_text(text.replace('"1001"', '"1002"'))
    (finding,) = of_kind("totals_mismatch", tmp_path)
    assert [finding[key] for key in ("severity", "region", "process", "run")] == ["error", "r", 3, 4]
    assert "L2_miss_dm that is 1 less" in finding["detail"]
    run("check", tmp_path, "--strict", code=3)
    for command in (["info"], ["get", "calls"], ["export"], ["report"], ["list", "regions"]):
        assert "a.csv:" in refusal(*command, tmp_path)


def test_a_lost_thread_is_an_error_here_too(tmp_path):
    text = sparc_file({("r", 0, t): [SECOND, *[0] * 7, 1] for t in range(2)})
    (tmp_path / "a.csv").write_text("".join(text.splitlines(keepends=True)[:-5]))
    assert "cut short" in refusal("check", tmp_path)
