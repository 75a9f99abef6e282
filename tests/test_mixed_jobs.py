"""Folders that hold files of two jobs, builds or experiments, and jobs whose times do not settle."""

import re
import shutil

import pytest
from support import document, refusal, rows, run, sparc_file

MIXED = "different builds or experiments"


def mix(folder, old, new, numbers):
    folder = shutil.copytree(old, folder / "mixed", copy_function=shutil.copyfile)
    folder.chmod(0o755)
    for number in numbers:
        (file,) = [*new.glob(f"pa{number}.csv"), *new.glob(f"output_prof_{number}.csv")]
        shutil.copyfile(file, folder / file.name)
    return folder


def rewrite(file, pattern, replacement):
    text, count = re.subn(pattern, replacement, file.read_text())
    assert count
    file.write_text(text)


def set_date(file, date):
    rewrite(file, r'"Measured time",".*"', f'"Measured time","{date}"')


def findings(job, kind):
    return [row for row in rows("check", job) if row["kind"] == kind]


def is_large(job):
    return sum(file.stat().st_size for file in job.iterdir()) > 4 << 20


@pytest.fixture
def rebuilt(a64fx, tmp_path):
    return mix(tmp_path, a64fx / "axhelm-0", a64fx / "axhelm-4", range(1, 5))


@pytest.mark.parametrize(
    "cpu, number, name, regions", [("a64fx", 8, "energy", 6), ("fx10", 4, "L1D_miss", 14)]
)
def test_a_large_job_refuses_a_run_with_as_many_threads_in_other_ranks(
    synth, tmp_path, cpu, number, name, regions
):
    wide, narrow = (
        synth("--cpu", cpu, "--ranks", ranks, "--threads", threads, "--regions", regions)
        for ranks, threads in ((32, 12), (128, 3))
    )
    job = mix(tmp_path, wide, narrow, [number])
    assert is_large(job)
    assert "different jobs" in refusal("get", name, job)


def test_a_large_job_warns_of_another_experiment(synth, tmp_path):
    size = ("--cpu", "a64fx", "--ranks", 32, "--threads", 12, "--regions", 6)
    job = mix(tmp_path, synth(*size), synth(*size, "--disturb", "1:all:2", "--disturb", "2:all:2"), [1, 2])
    assert is_large(job)
    assert MIXED not in run("get", "flop_half", job).stderr
    for number in (1, 2):
        set_date(job / f"pa{number}.csv", f"Sun Jan  2 00:0{number}:00 2000")
    assert "runs 1, 2 and runs 3-17" in run("get", "flop_half", job).stderr


def test_undecoded_files_lack_no_standard_run(tmp_path):
    text = sparc_file({("r", 0, 0): [1] * 9}, [1, 2, 3, 4, 5, 6, 7, 8])
    (tmp_path / "a.csv").write_text(re.sub(r"\d+ \(MHz\)", "2200 (MHz)", text))
    assert document("info", tmp_path)["missing_runs"] == []
    assert "not decoded" in refusal("check", tmp_path)


def test_timers_that_disagree_warn(a64fx, tmp_path):
    job = mix(tmp_path, a64fx / "axhelm-0", None, [])
    rewrite(job / "pa8.csv", '"100000000"', '"50000000"')
    assert "50000000 Hz in" in run("get", "energy", job).stderr


def test_every_answer_that_combines_two_builds_warns(rebuilt, a64fx):
    sound = a64fx / "axhelm-0"
    for command in (
        ["get", "flop_half"],
        ["export"],
        ["report"],
        ["diff", sound],
        ["scale", a64fx / "unpinned"],
    ):
        assert any(MIXED in text for text in document(*command, rebuilt)["warnings"]), command
    assert MIXED not in run("get", "gflops", rebuilt).stderr


def test_two_builds_get_no_verdict_or_advice(rebuilt):
    report = document("report", rebuilt)
    assert {(row["bound"], row["largest_bucket"]) for row in report["regions"]} == {("unknown", None)}
    assert report["advice"] == []


def test_check_names_both_groups_and_repeats_the_older(rebuilt):
    (finding,) = findings(rebuilt, "unlike_runs")
    assert finding["detail"].startswith("runs 1-4 and runs 5-17 ")
    assert findings(rebuilt, "disturbed_run") == []
    assert document("check", rebuilt)["runs_to_repeat"] == list(range(5, 18))


def test_counts_give_two_builds_away_without_dates(rebuilt):
    for file in rebuilt.glob("*.csv"):
        set_date(file, "-")
    assert findings(rebuilt, "unlike_runs")[0]["detail"].startswith("runs 1-4 and runs 5-17 ")


def test_a_run_repeated_next_day_is_no_other_build(a64fx, tmp_path):
    job = mix(tmp_path, a64fx / "axhelm-1", None, [])
    for number in (12, 16):
        set_date(job / f"pa{number}.csv", "Sun Jul 10 09:00:00 2022")
    assert findings(job, "unlike_runs") == []


def test_sound_profiles_raise_no_alarm(a64fx, spin):
    jobs = [spin, a64fx / "unpinned", *a64fx.glob("axhelm-*"), *a64fx.parent.glob("tuning/*/*/")]
    assert len(jobs) == 15
    for job in jobs:
        assert not {row["kind"] for row in rows("check", job)} & {"unlike_runs", "unsteady_times"}, job


def test_ranks_that_flip_between_two_speeds_are_one_finding(synth):
    flips = [word for n in range(1, 17) for word in ("--disturb", f"{n}:{n % 4}:1.3")]
    job = synth("--cpu", "a64fx", "--ranks", 4, "--regions", 1, *flips)
    result = document("check", job, "-r", "stream_triad")
    kinds = [row["kind"] for row in result["rows"]]
    assert kinds.count("unsteady_times") == 1
    assert "disturbed_run" not in kinds
    assert result["runs_to_repeat"] == []


def test_a_run_that_is_disturbed_on_many_ranks_is_one_finding(synth):
    job = synth("--cpu", "a64fx", "--ranks", 8, "--regions", 1, "--disturb", "6:all:1.5")
    found = [row for row in rows("check", job, "-r", "stream_triad") if row["kind"] == "disturbed_run"]
    assert [(row["run"], row["detail"][:6]) for row in found] == [(6, "8 of 8")]
